// An iPhone's number pad has only digits. A field that needs more names it in `data-keys`,
// and those keys float over the field while a finger is at work in it.
import { all, closest, focused, one } from "./dom.js";

const strip = one("#number-keys");
let wasTouched = false;

function follow() {
  const field = focused();
  const keys = (wasTouched && field.dataset.keys) || "";
  if (!keys && strip.hidden) return;
  strip.hidden = !keys;
  for (const key of all("button", strip)) key.hidden = !keys.includes(key.dataset.key ?? "");
  const { left, top } = field.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - strip.offsetWidth;
  strip.style.left = `${scrollX + Math.max(0, Math.min(left, furthest))}px`;
  strip.style.top = `${scrollY + top - strip.offsetHeight}px`;
}

document.addEventListener(
  "pointerdown",
  (event) => (wasTouched = event.pointerType === "touch"),
  true,
);
for (const kind of ["focusin", "focusout", "scroll", "resize"]) {
  addEventListener(kind, follow, { passive: true });
}
strip.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
strip.addEventListener("click", (event) => {
  const key = closest(event, "button")?.getAttribute("data-key");
  // Unlike setting the value, this counts as typing: it is followed by `input` and `change`.
  if (key) document.execCommand("insertText", false, key);
});
