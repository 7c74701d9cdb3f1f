// Runs before Python, and when Python cannot: shows the linked form, and marks what is typed
// meanwhile. The build puts it inline, at the end of the body.
import { all } from "../page/dom.js";
import { died, fail, watchTheStart } from "./failure.js";

const root = document.documentElement;
const isReady = () => root.hasAttribute("data-ready");

// A copy made by the browser's "Save page" holds the state of the page that it was made from.
root.removeAttribute("data-ready");
for (const region of all("[data-painted]")) region.replaceChildren();
for (const element of all("[data-off]")) element.removeAttribute("data-off");

Object.assign(stormtable, { fail, died });
watchTheStart();

function showLinkedView() {
  if (isReady()) return;
  const names = [...all("[data-view]")].map((section) => section.dataset.view);
  const asked = location.hash.slice(1).split("?")[0].toLowerCase();
  const flags = ["d20", `view-${names.includes(asked) ? asked : "roll"}`];
  for (const element of all("[data-when]")) {
    element.toggleAttribute("data-on", flags.includes(element.dataset.when ?? ""));
  }
}

root.dataset.copy = location.protocol === "file:" ? "saved" : "hosted";
showLinkedView();
addEventListener("hashchange", showLinkedView);
addEventListener("submit", (event) => event.preventDefault());
addEventListener("input", ({ target }) => {
  if (!isReady() && target instanceof Element) target.setAttribute("data-typed", "");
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
    if (blockSize)
      for (const { style } of all(users)) style.setProperty(name, `${Math.round(blockSize)}px`);
  }
});
for (const bar of all(".top, .tray")) bars.observe(bar);
