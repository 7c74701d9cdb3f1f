// A double tap does one thing. After the first tap, anything may have come to lie under the finger,
// so the second is swallowed wherever it lands.
//
// A button that people do press several times over says so. With `data-repeats="freely"` every
// press counts. With "apart", only a true double click or double tap is swallowed.
import { closest } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

/** @type {{time: number, x: number, y: number, control: Element, repeats?: string} | undefined} */
let last;
let wasTouched = false;

/**
 * @param {MouseEvent} event
 * @param {Element | null} control
 */
function isSecondOfTwo({ timeStamp, clientX, clientY, detail }, control) {
  if (!last || timeStamp - last.time >= DOUBLE_TAP_MS) return false;
  const isPointer = detail > 0;
  const isNear = Math.max(Math.abs(clientX - last.x), Math.abs(clientY - last.y)) < FINGER_PX;
  if (!(isPointer ? isNear : control === last.control)) return false;
  const repeats = last.repeats && control?.getAttribute("data-repeats");
  // A mouse counts its clicks, but an iPhone does not count its taps.
  return !repeats || (repeats === "apart" && isPointer && (wasTouched || detail > 1));
}

document.addEventListener(
  "pointerdown",
  (event) => (wasTouched = event.pointerType === "touch"),
  true,
);
document.addEventListener(
  "click",
  (event) => {
    const control = closest(event, "button, a");
    if (isSecondOfTwo(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (control) {
      const repeats = control.getAttribute("data-repeats") ?? undefined;
      last = { time: event.timeStamp, x: event.clientX, y: event.clientY, control, repeats };
    }
  },
  true,
);
