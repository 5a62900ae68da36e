/** A group of many small buttons is one stop for Tab, and the arrow keys move within it. */

/** @type {Record<string, [number, number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const [way, from] = [WAYS[event.key], event.target];
  if (!way || !(from instanceof HTMLElement) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const start = from.getBoundingClientRect();
  /** @param {Element} other */
  const distance = (other) => {
    const { x, y } = other.getBoundingClientRect();
    const [dx, dy] = [x - start.x, y - start.y];
    const ahead = dx * way[0] + dy * way[1];
    return ahead > 4 ? ahead + 20 * Math.abs(dx * way[1] + dy * way[0]) : Infinity;
  };
  const group = /** @type {HTMLElement} */ (event.currentTarget);
  const others = [...group.querySelectorAll("button")].filter((each) => !each.disabled);
  const [nearest] = others.sort((one, other) => Math.sign(distance(one) - distance(other)) || 0);
  if (nearest && distance(nearest) < Infinity) nearest.focus();
}

/**
 * The attributes of the group. Give one of its buttons a `tabindex` of 0, and the rest -1.
 * @param {string} label
 */
export const arrowGroup = (label) => ({
  role: "toolbar",
  "aria-label": label,
  "data-takes-arrows": true,
  onkeydown,
});
