// Dice land with a brief motion, so that a face is seen to be new even if it is the same as the last.
import { all } from "./dom.js";

const TUMBLE = { transform: ["rotate(-100deg) scale(0.4)", "none"] };
const DROP = { transform: ["translateY(-0.7rem) rotate(-2deg)", "none"] };
const TIMING = { duration: 240, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Notes the dice on show. Call the result once the throw is painted.
 * @param {HTMLElement} section
 */
export function beforeThrow(section) {
  const thrown = () => all(".dice .die:not(.next)", section);
  const before = new Map(thrown().map((die) => [die, die.outerHTML]));
  return () => {
    if (stillness.matches) return;
    const fresh = thrown().filter((die) => before.get(die) !== die.outerHTML);
    const landed = fresh.length ? fresh : thrown();
    if (landed.length === 1) landed[0].animate(TUMBLE, TIMING);
    // Several move as one, since a layer for each would hold up the answer. A pool that is told
    // only as its sets has no dice, and its headline lands in their place.
    else
      (section.querySelector(".dice") ?? section.querySelector(".headline"))?.animate(DROP, TIMING);
  };
}
