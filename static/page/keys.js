// The fight screen's keyboard. A key presses the button that has it as its `data-key`, a digit
// goes to the field for dice, and Enter presses the loud button.
import { all, focused } from "./dom.js";

const FIGHT = ".fight[data-on] .arena[data-on]";
const PART_OF_DICE = /^[\d,x ]$/;

/** @param {string} selector */
const shown = (selector) => all(selector).find((element) => element.offsetParent);

/** @param {string} key */
function buttonFor(key) {
  if (key === "Enter") return shown(`${FIGHT} .answer .primary`);
  const selector = `:is(main, header) [data-key="${CSS.escape(key.length === 1 ? key.toLowerCase() : key)}"]`;
  return shown(selector) ?? all(selector).find((button) => button.closest("#fight-keys"));
}

document.addEventListener("keydown", (event) => {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !document.querySelector(FIGHT)) return;
  const [control, dice] = [focused(), shown(`${FIGHT} .throw input`)];
  if (control === dice && dice instanceof HTMLInputElement) {
    const edits = ["Enter", "Backspace", "ArrowLeft", "ArrowRight"].includes(key);
    if (PART_OF_DICE.test(key) || (edits && dice.value)) return;
  } else if (control.matches("input, select, textarea") && key !== "Escape") {
    return;
  } else if (key === "Enter" && control.matches(":is(a, button, summary):focus-visible")) {
    if (reachedByTab) return;
  }
  if (/^\d$/.test(key)) {
    dice?.focus();
    return;
  }
  const button = buttonFor(key);
  reachedByTab = key === "Tab" || (reachedByTab && !button);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat || button.dataset.repeats === "freely") button.click();
});

/** A click leaves the focus on its button, which Enter must not then press again. */
let reachedByTab = true;
document.addEventListener("pointerdown", () => (reachedByTab = false));

// Browsers take the focus that the page moves after a tap for a keyboard's, and would ring it.
for (const kind of ["keydown", "pointerdown"]) {
  const note = () => document.documentElement.toggleAttribute("data-by-keys", kind === "keydown");
  document.addEventListener(kind, note, true);
}
