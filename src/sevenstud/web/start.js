// Any browser must be able to read this file, so it uses no syntax newer than `const`.

/** @param {string} id */
function showNotice(id) {
  const notice = document.getElementById(id);
  if (notice) notice.hidden = false;
}

function showNotLoaded() {
  showNotice("not-loaded");
}

function isRecent() {
  try {
    return (
      CSS.supports("selector(&)") &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("container-type: size") &&
      "showModal" in HTMLDialogElement.prototype &&
      "timeout" in AbortSignal &&
      "findLast" in Array.prototype
    );
  } catch (_missing) {
    return false;
  }
}

if (isRecent()) {
  const script = document.createElement("script");
  script.type = "module";
  script.src = "/static/main.js";
  // The first drawing takes the notice away, and later errors find none to show.
  script.onerror = showNotLoaded;
  addEventListener("error", showNotLoaded);
  addEventListener("unhandledrejection", showNotLoaded);
  document.head.appendChild(script);
} else {
  showNotice("too-old");
}
