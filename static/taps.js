// Tells Python of each press of a button, in plain values: reading an event from Python is slow.
import { catchUp } from "./address.js";
import { isPrepared } from "./paint.js";
import { isTyping } from "./press.js";

// All three are on the safe side of what browsers take for a tap.
const [STILL_PX, BRIEF_MS, AT_REST_MS] = [6, 300, 200];

const commandOf = ({ dataset, form }) => [dataset.do ?? form.dataset.submit, dataset.arg ?? ""];

// Chrome takes a while to make a click of a touch. A move that was played ahead need not wait for
// that, if the touch is a tap beyond doubt. Any other touch is left for the browser to judge.
function onPlainTap(handle) {
  let landing;
  let scrolled = -Infinity;
  addEventListener("pointerdown", (event) => (landing = event.isPrimary ? event : undefined));
  addEventListener("scroll", (event) => (scrolled = event.timeStamp), true);

  function isPlain({ timeStamp, touches, changedTouches: [{ clientX, clientY }] }) {
    const moved = Math.hypot(clientX - landing.clientX, clientY - landing.clientY);
    const stopsAScroll = landing.timeStamp - scrolled < AT_REST_MS;
    return !touches.length && moved < STILL_PX && timeStamp - landing.timeStamp < BRIEF_MS && !stopsAScroll;
  }

  document.addEventListener("touchend", (event) => {
    if (!(event.sourceCapabilities && event.cancelable && landing && isPrepared())) return;
    if (isTyping() || !isPlain(event)) return;
    event.preventDefault(); // No click will follow.
    handle(landing, event.timeStamp);
  });
}

// The arguments are `Page`'s, in ui/browser/events.py.
export function onTaps(land, press, reopen) {
  document.addEventListener("pointerdown", ({ target }) => {
    const button = target.closest("[data-do]");
    land(...(button ? commandOf(button) : []));
  });
  document.addEventListener("pointercancel", () => land());
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do], button:not([type]), a[href^='#']");
    if (button && !button.matches("a")) {
      event.preventDefault();
      press(...commandOf(button), event.timeStamp, event.clientX, event.clientY, event.detail > 1);
    } else if (button?.hash === location.hash) {
      reopen(button.hash); // This fires no hashchange, yet should start afresh.
    } else {
      land();
    }
  });
  onPlainTap(({ target, clientX, clientY }, time) => {
    catchUp();
    press(...commandOf(target.closest("[data-do]")), time, clientX, clientY, true);
  });
}
