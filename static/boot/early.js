// Runs before Python, and when Python cannot: shows the view that is linked or was open last, and
// marks what is typed or tapped meanwhile. The build puts it inline, at the end of the body.
import { all, closest } from "../page/dom.js";
import { lastVisit, markTabs } from "../page/whereabouts.js";
import { died, fail, watchTheStart } from "./failure.js";

const root = document.documentElement;
const isReady = () => root.hasAttribute("data-ready");

// A copy made by the browser's "Save page" holds the state of the page that it was made from.
root.removeAttribute("data-ready");
for (const region of all("[data-painted]")) region.replaceChildren();
for (const element of all("[data-off]")) element.removeAttribute("data-off");

Object.assign(stormtable, { fail, died });
watchTheStart();

const systemChoices = /** @type {HTMLInputElement[]} */ (all(".systems input"));
const visit = lastVisit();
let system = visit.system ?? "d20";

function showLinkedView() {
  if (isReady()) return;
  const names = all("[data-view]").map((section) => section.dataset.view);
  const asked = location.hash.slice(1).split("?")[0].toLowerCase();
  const view = names.includes(asked) ? asked : "roll";
  if (/^(roll|buyoff|pool|pool-buyoff)$/.test(asked)) system = /^pool/.test(asked) ? "pool" : "d20";
  for (const element of all("[data-when]")) {
    const flag = element.dataset.when;
    element.toggleAttribute("data-on", flag === system || flag === `view-${view}`);
  }
  for (const choice of systemChoices) choice.checked = choice.value === system;
  markTabs(view);
}

/** @param {HTMLInputElement} picked */
function pickSystem(picked) {
  for (const choice of systemChoices) choice.toggleAttribute("data-typed", choice === picked);
  system = picked.value;
  showLinkedView();
}

root.dataset.copy = location.protocol === "file:" ? "saved" : "hosted";
if (!location.hash) history.replaceState(null, "", visit.address ?? "#start");
showLinkedView();
addEventListener("hashchange", () => {
  for (const button of all("[data-tapped]")) button.removeAttribute("data-tapped");
  showLinkedView();
});
addEventListener("submit", (event) => event.preventDefault());
addEventListener("input", ({ target }) => {
  if (isReady() || !(target instanceof Element)) return;
  const picked = systemChoices.find((choice) => choice === target);
  if (picked) pickSystem(picked);
  else target.setAttribute("data-typed", "");
});
addEventListener("click", (event) => {
  if (!isReady()) closest(event, "[data-early]")?.setAttribute("data-tapped", "");
});

// The bars are fixed, and the page leaves as much room as they take.
const bars = new ResizeObserver((changes) => {
  for (const {
    target: bar,
    borderBoxSize: [{ blockSize }],
  } of changes) {
    const view = bar.closest("[data-view]")?.getAttribute("data-when");
    const [name, users] = view
      ? ["--tray", `[data-when="${view}"]`]
      : ["--top", "html, body, aside"];
    if (blockSize || !view)
      for (const { style } of all(users)) style.setProperty(name, `${Math.round(blockSize)}px`);
  }
});
for (const bar of all(".top, .tray")) bars.observe(bar);
