/** What this browser remembers. Where storage is refused, it lasts until the page closes. */

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`sevenstud.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`sevenstud.${key}`);
    else localStorage.setItem(`sevenstud.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Return the rest of each key that begins so.
 * @param {string} start
 */
export function keysOf(start) {
  const whole = `sevenstud.${start}`;
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(whole) ? key.slice(whole.length) : [],
    );
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {() => void} then called when another tab has changed it
 */
export function onChangeElsewhere(key, then) {
  addEventListener("storage", (event) => event.key === `sevenstud.${key}` && then());
}
