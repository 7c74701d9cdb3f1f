// Marks a button from when a finger lands on it. Chrome draws :active only as the finger lifts,
// and Safari does not draw it.
import { closest } from "./dom.js";

const LINGER_MS = 150;
/** @type {Element | null} */
let pressed = null;

addEventListener("pointerdown", (event) => {
  pressed?.removeAttribute("data-pressed");
  pressed = closest(event, 'button:not([aria-disabled="true"]), .button');
  pressed?.setAttribute("data-pressed", "");
});
for (const kind of ["pointerup", "pointercancel"]) {
  addEventListener(kind, () => {
    const button = pressed;
    setTimeout(() => button?.removeAttribute("data-pressed"), LINGER_MS);
  });
}
// Leaving a field sends its text as a move, after which Redo would have nothing to redo.
addEventListener("mousedown", (event) => {
  if (closest(event, "[data-keeps-focus]")) event.preventDefault();
});
