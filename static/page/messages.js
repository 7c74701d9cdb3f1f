// The last message, which borrows the top bar for a while, and refusals, which name only what is on show.
import { all, one } from "./dom.js";

const MESSAGE_MS = 7000;
const top = one(".top");
let timer = 0;

/** The message or the refusal has changed, or gone. */
export function showMessage() {
  clearTimeout(timer);
  top.toggleAttribute("data-says", all("#message p, #refusal p", top).length > 0);
  if (top.querySelector("#message p")) {
    timer = window.setTimeout(() => top.removeAttribute("data-says"), MESSAGE_MS);
  }
}

/**
 * The words of a control's label, without its small print.
 * @param {HTMLInputElement} control
 */
function labelOf({ labels }) {
  const label = labels?.[0];
  const words = label?.querySelector(":scope > span") ?? label;
  return words?.firstChild?.textContent?.trim();
}

/**
 * Python knows a field by its name alone. Only the page knows its label, and whether it is on show.
 * @param {HTMLInputElement[]} controls
 */
export function nameFields(controls) {
  for (const name of all("[data-field]")) {
    const control = controls.find((each) => each.name === name.dataset.field && each.offsetParent);
    const label = control && labelOf(control);
    const text = label ? `${label}: ` : "";
    if (name.textContent !== text) name.textContent = text;
    const cause = name.nextSibling;
    if (!label && cause instanceof Text) cause.replaceData(0, 1, cause.data[0].toUpperCase());
  }
}
