// Tells Python of each click on a button, in plain values: reading an event from Python is slow.
import { closest } from "./dom.js";

/**
 * The arguments are `Page`'s, in ui/browser/events.py.
 * @param {(command: string, argument: string, time: number, x: number, y: number, isRepeat: boolean) => void} press
 * @param {(fragment: string) => void} reopen
 */
export function onTaps(press, reopen) {
  document.addEventListener("click", (event) => {
    const target = closest(event, "[data-do], button:not([type]), a[href^='#']");
    if (target instanceof HTMLButtonElement) {
      event.preventDefault();
      const { dataset, form } = target;
      const command = dataset.do ?? form?.dataset.submit ?? "";
      const { timeStamp, clientX, clientY, detail } = event;
      press(command, dataset.arg ?? "", timeStamp, clientX, clientY, detail > 1);
    } else if (target instanceof HTMLAnchorElement && target.hash === location.hash) {
      reopen(target.hash); // This fires no hashchange, yet should start afresh.
    }
  });
}
