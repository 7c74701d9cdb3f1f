// Tells Python of each click on a button, in plain values: reading an event from Python is slow.
import { all, closest } from "./dom.js";

/**
 * The arguments are the router's, in ui/router.py.
 * @param {(action: string, argument: string, section: string) => void} press
 * @param {(json: string) => void} pressMove
 * @param {(fragment: string) => void} reopen
 */
export function onTaps(press, pressMove, reopen) {
  document.addEventListener("click", (event) => {
    const target = closest(event, "[data-do], [data-move], button:not([type]), a[href^='#']");
    if (target instanceof HTMLButtonElement) {
      event.preventDefault();
      const { dataset, form } = target;
      const section = target.closest("[data-view]")?.getAttribute("data-view") ?? "";
      if (dataset.move) pressMove(dataset.move);
      else press(dataset.do ?? form?.dataset.submit ?? "", dataset.arg ?? "", section);
    } else if (target instanceof HTMLAnchorElement && target.hash === location.hash) {
      reopen(target.hash); // This fires no hashchange, yet should start afresh.
    }
  });
  // boot/early.js marks a button that was tapped before Python was there to hear it.
  for (const button of all("[data-tapped]")) {
    button.removeAttribute("data-tapped");
    press(button.dataset.do ?? "", button.dataset.arg ?? "", "");
  }
}
