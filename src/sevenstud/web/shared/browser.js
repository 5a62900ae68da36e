/** What the browser is asked to do outside the page's body. */

/** @param {string} title */
export function setTitle(title, icon = "/static/icon.svg") {
  if (document.title !== title) document.title = title;
  const link = document.querySelector("link[rel=icon]");
  if (link?.getAttribute("href") !== icon) link?.setAttribute("href", icon);
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copy(text) {
  // Plain HTTP has no clipboard API. The older way copies whatever is selected.
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (isCopied || !navigator.clipboard) return isCopied;
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => false,
  );
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function save(file, name) {
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Take what follows the # out of the address, so that it is not shared or kept by mistake. */
export function takeFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  return fragment;
}
