/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

export const focused = () => /** @type {HTMLElement} */ (document.activeElement ?? document.body);

/**
 * The event's target, or its nearest ancestor, that matches.
 * @param {Event} event
 * @param {string} selector
 */
export const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;
