// Lays out the next answer, unseen, beside the one on show, so that a tap has only to swap the two.
const IS_POSSIBLE = CSS.supports("content-visibility", "hidden");
// What has a state or a name of its own must be updated in place.
const KEPT_IN_PLACE = "[id], details, input, select, textarea";
let spare;

export function discard() {
  spare?.element.remove();
  spare = undefined;
}

export function layOut(region, html) {
  discard();
  if (!IS_POSSIBLE || !html || !region.matches(".panel") || region.querySelector(KEPT_IN_PLACE)) return;
  const element = region.cloneNode(false);
  element.innerHTML = html;
  if (element.querySelector(KEPT_IN_PLACE)) return;
  element.removeAttribute("id");
  element.setAttribute("data-offstage", "");
  const landed = region.querySelectorAll(".die").length;
  for (const die of [...element.querySelectorAll(".die")].slice(0, landed)) die.setAttribute("data-landed", "");
  region.closest("[data-view]").setAttribute("data-visited", "");
  region.after(element);
  element.firstElementChild?.getBoundingClientRect();
  spare = { region, html, element };
}

// False, and nothing is changed, if this is not what was laid out, or the focus would be lost.
export function swapIn(region, html) {
  if (spare?.region !== region || spare.html !== html || region.contains(document.activeElement)) return false;
  region.remove();
  spare.element.id = region.id;
  spare.element.removeAttribute("data-offstage");
  spare = undefined;
  return true;
}
