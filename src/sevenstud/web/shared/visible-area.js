/**
 * A phone lays its keyboard over the page, which keeps its height. Only the visual viewport says
 * how much is left, so that is passed on to the styles.
 */

const LEAST_KEYBOARD = 120; // px. A browser's own bars take less.

export function fitAboveTheKeyboard() {
  const viewport = visualViewport;
  if (!viewport) return;
  const measure = () => {
    const { style, classList } = document.documentElement;
    const height = viewport.height * viewport.scale; // Zooming in is no keyboard.
    // Some browsers do shrink the page for it.
    const isShort = height < (innerWidth > 560 ? 300 : 480);
    classList.toggle("keyboard-up", isShort || innerHeight - height > LEAST_KEYBOARD);
    style.setProperty("--visible-top", `${viewport.scale > 1 ? 0 : viewport.offsetTop}px`);
    style.setProperty("--visible-height", `${height}px`);
  };
  viewport.addEventListener("resize", measure);
  viewport.addEventListener("scroll", measure);
  measure();
}
