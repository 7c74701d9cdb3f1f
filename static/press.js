// Marks a button from when a finger lands on it. Chrome draws :active only as the finger lifts,
// which delays the answer, and Safari does not draw it.
const LINGER_MS = 150;
let pressed;

export const isTyping = () => document.activeElement.matches("input, select, textarea");

addEventListener("pointerdown", ({ target }) => {
  pressed?.removeAttribute("data-pressed");
  pressed = target.closest('button:not([aria-disabled="true"]), .button');
  pressed?.setAttribute("data-pressed", "");
});
// As in Safari, a finger does not move the focus to a button, unless that ends some typing.
addEventListener("mousedown", (event) => {
  if (pressed && event.sourceCapabilities?.firesTouchEvents && !isTyping()) event.preventDefault();
});
for (const kind of ["pointerup", "pointercancel"]) {
  addEventListener(kind, () => {
    const button = pressed;
    setTimeout(() => button?.removeAttribute("data-pressed"), LINGER_MS);
  });
}
