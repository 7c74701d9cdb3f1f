// Makes the page show a `Screen` (ui/screen.py), touching only what differs from the last one.
// It is in JavaScript because each reach into the page from Python costs more than the change itself.
import { Idiomorph } from "../runtime/idiomorph.js";
import { entitle } from "./address.js";
import { discard, layOut, swapIn } from "./offstage.js";

const MARGIN_PX = 4;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [top, tabs] = [document.querySelector(".top"), all("[data-for]")];
const switches = {
  when: (element, on) => element.toggleAttribute("data-on", on),
  unless: (element, on) => element.toggleAttribute("data-off", on),
  enabled: (element, on) => element.setAttribute("aria-disabled", !on),
};
const flagged = Object.entries(switches).flatMap(([kind, set]) =>
  all(`[data-${kind}]`).map((element) => ({ element, set, flag: element.dataset[kind] })),
);
const painted = new Map(); // Each region's HTML.
const parser = document.createElement("template");
let section, prepared;
let last = { placeholders: {}, invalid: "" };

function paintFlags(flags) {
  for (const each of flagged) {
    const on = flags.has(each.flag);
    if (on !== each.on) each.set(each.element, (each.on = on));
  }
}

function enter(view) {
  section = document.querySelector(`[data-view="${view}"]`);
  section.setAttribute("data-visited", "");
  for (const tab of tabs) {
    if (tab.dataset.for.split(" ").includes(view)) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
}

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
  beforeAttributeUpdated: (name) => name !== "open" && name !== "data-landed",
};

// Updates the children in place, so that the focus, typing and open panels stay.
function fill(region, html) {
  if (swapIn(region, html)) return;
  region.toggleAttribute("data-painted", true);
  const hasNothingToKeep = !html || !region.firstElementChild || region.matches('[role="status"]');
  if (hasNothingToKeep) return void (region.innerHTML = html);
  parser.innerHTML = html;
  // Only for a field: on a button, this option would keep its old label.
  const ignoreActiveValue = document.activeElement.matches("input, textarea");
  Idiomorph.morph(region, parser.content.childNodes, { morphStyle: "innerHTML", ignoreActiveValue, callbacks });
}

function paintRegions(changed, gone) {
  for (const name of gone) {
    const region = document.getElementById(name);
    if (region?.matches("select, datalist, .chips")) continue; // Long lists stay for the next visit.
    region?.replaceChildren();
    painted.delete(name);
  }
  const due = new Set(Object.keys(changed).filter((name) => changed[name] !== painted.get(name)));
  for (const name of due) painted.set(name, changed[name]);
  for (const name of due) {
    const region = document.getElementById(name);
    const inner = all("[data-painted]", region);
    fill(region, painted.get(name));
    for (const { id } of inner) if (painted.has(id)) due.add(id); // Filling has emptied them.
  }
}

function show(control, text) {
  if (control.type !== "checkbox") {
    if (control.value !== text) control.value = text;
  } else {
    control.checked = control.hasAttribute("value") ? text.split(",").includes(control.value) : text === "yes";
  }
}

function paintFields({ values, placeholders, invalid }, controls) {
  for (const control of controls) {
    const { name } = control;
    if (name in values) show(control, values[name]);
    if (name in placeholders || name in last.placeholders) {
      const text = placeholders[name] ?? "";
      if (control.placeholder !== text) control.placeholder = text;
    }
    if (name !== invalid) {
      control.removeAttribute("aria-invalid");
    } else if (name !== last.invalid || !control.hasAttribute("aria-invalid")) {
      control.setAttribute("aria-invalid", "true");
      control.closest("details")?.toggleAttribute("open", true);
    }
  }
}

const answer = () => section.querySelector(".answer:not(:empty)") ?? section.querySelector("h1");
const isShown = (element) => element.isConnected && !element.closest("[data-off], [data-when]:not([data-on])");

// Scrolls no further than is needed to have the answer, down to `end`, between the bar and the tray.
function reveal(end) {
  const tray = section.querySelector(".tray");
  if (!tray) return;
  const box = (element) => element.getBoundingClientRect();
  const roomAbove = box(answer()).top - Math.max(0, box(top).bottom) - MARGIN_PX;
  const hiddenBelow = box(end ?? answer()).bottom - box(tray).top + MARGIN_PX;
  if (roomAbove < 0 || hiddenBelow > 0) scrollBy(0, Math.min(roomAbove, Math.max(0, hiddenBelow)));
}

const scrolls = {
  top: () => scrollTo(0, 0),
  answer: () => reveal(),
  counter: () => reveal(section.querySelector(".counter[data-on]")),
};

export const isPrepared = () => Boolean(prepared);

export function forget() {
  prepared = undefined;
  discard();
}

// `json` is what is likely to be painted next.
export function prepare(json) {
  const { view, regions } = (prepared = JSON.parse(json));
  layOut(document.getElementById(`${view}-answer`), regions[`${view}-answer`]);
}

// `json` is from `Screen.since`, or empty for what was prepared. `scroll` names what the user needs
// to see next, if anything.
export function paint(json, scroll) {
  const screen = json ? JSON.parse(json) : prepared;
  const [focused, left] = [document.activeElement, last.view];
  if (screen.view !== left) {
    // Removing what has the focus would force a layout in mid-change.
    if (focused.matches("button")) focused.blur();
    last = { ...last, placeholders: {}, invalid: "" };
    enter(screen.view);
  }
  paintFlags(new Set(screen.flags));
  paintRegions(screen.regions, screen.gone);
  forget();
  const controls = all(":is(input, select, textarea)[name]", section);
  paintFields(screen, controls);
  if (screen.title !== last.title) entitle(`${screen.title} · Stormtable`);
  if (screen.accent !== last.accent) document.documentElement.dataset.accent = screen.accent;
  last = screen;

  // Focusing and scrolling make the browser lay the page out, so they come after every change.
  if (left && screen.view !== left) {
    scrolls.top();
    (controls.find(({ name }) => name === screen.lands_on) ?? section.querySelector("h1")).focus();
  } else if (focused !== document.body && !isShown(focused)) {
    answer().focus();
  }
  scrolls[scroll]?.();
}
