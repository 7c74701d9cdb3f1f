// Makes the page show a `Screen` (ui/screen.py), touching only what differs from the last one.
// It is in JavaScript because each reach into the page from Python costs more than the change itself.
import { Idiomorph } from "idiomorph";
import { keepAwake } from "./awake.js";
import { beforeThrow } from "./dice.js";
import { all, focused, one } from "./dom.js";
import { nameFields, showMessage } from "./messages.js";
import { markTabs, remember } from "./whereabouts.js";

/**
 * @typedef {object} Screen
 * @property {string} view
 * @property {string} title
 * @property {string} accent
 * @property {string[]} flags
 * @property {Record<string, string>} regions Only those that have changed.
 * @property {string[]} gone
 * @property {Record<string, string>} values
 * @property {Record<string, string>} placeholders
 * @property {string[]} invalid
 * @property {string} lands_on
 * @property {string} reveals What the user needs to see next, if anything.
 */

const MARGIN_PX = 4;
const top = one(".top");
/** @type {Record<string, (element: HTMLElement, on: boolean) => void>} */
const switches = {
  when: (element, on) => element.toggleAttribute("data-on", on),
  unless: (element, on) => element.toggleAttribute("data-off", on),
  enabled: (element, on) => element.setAttribute("aria-disabled", String(!on)),
};
/** @type {{flag: string, set: (on: boolean) => void, on?: boolean}[]} */
const flagged = Object.entries(switches).flatMap(([kind, set]) =>
  all(`[data-${kind}]`).map((element) => ({
    flag: element.dataset[kind] ?? "",
    set: (/** @type {boolean} */ on) => set(element, on),
  })),
);
/** @type {Map<string, string>} Each region's HTML. */
const painted = new Map();
const parser = document.createElement("template");
let section = one("[data-view]");
/** @type {Pick<Screen, "view" | "title" | "accent" | "placeholders" | "invalid">} */
let last = { view: "", title: "", accent: "", placeholders: {}, invalid: [] };

/** @param {Set<string>} flags */
function paintFlags(flags) {
  for (const each of flagged) {
    const on = flags.has(each.flag);
    if (on !== each.on) each.set(on);
    each.on = on;
  }
}

/**
 * Updates the children in place, so that the focus, typing and open panels stay.
 * @param {HTMLElement} region
 * @param {string} html
 */
function fill(region, html) {
  region.toggleAttribute("data-painted", true);
  const hasNothingToKeep = !html || !region.firstElementChild || region.matches('[role="status"]');
  if (hasNothingToKeep) {
    region.innerHTML = html;
    return;
  }
  parser.innerHTML = html;
  Idiomorph.morph(region, [...parser.content.childNodes], {
    morphStyle: "innerHTML",
    // Only for a field: on a button, this option would keep its old label.
    ignoreActiveValue: focused().matches("input, textarea"),
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}

/** @param {Screen} screen */
function paintRegions({ regions, gone }) {
  for (const name of gone) {
    const region = document.getElementById(name);
    if (region?.matches("select, datalist, .chips")) continue; // Long lists stay for the next visit.
    region?.replaceChildren();
    painted.delete(name);
  }
  const due = new Map(Object.entries(regions).filter(([name, html]) => html !== painted.get(name)));
  for (const [name, html] of due) painted.set(name, html);
  for (const [name, html] of due) {
    const region = one(`[id="${name}"]`);
    const inner = all("[data-painted]", region);
    fill(region, html);
    for (const { id } of inner) {
      const emptied = painted.get(id);
      if (emptied !== undefined) due.set(id, emptied);
    }
  }
}

/**
 * @param {HTMLInputElement} control
 * @param {string} text
 */
function show(control, text) {
  if (control.type === "radio") {
    control.checked = control.value === text;
  } else if (control.type !== "checkbox") {
    if (control.value !== text) control.value = text;
  } else {
    control.checked = control.hasAttribute("value")
      ? text.split(",").includes(control.value)
      : text === "yes";
  }
}

/**
 * @param {Screen} screen
 * @param {HTMLInputElement[]} controls
 */
function paintFields({ values, placeholders, invalid }, controls) {
  for (const control of controls) {
    const { name } = control;
    if (name in values) show(control, values[name]);
    if (name in placeholders || name in last.placeholders) {
      const text = placeholders[name] ?? "";
      if (control.placeholder !== text) control.placeholder = text;
    }
    if (!invalid.includes(name)) {
      control.removeAttribute("aria-invalid");
    } else if (!last.invalid.includes(name) || !control.hasAttribute("aria-invalid")) {
      control.setAttribute("aria-invalid", "true");
      if (isShown(control)) control.closest("details")?.toggleAttribute("open", true);
    }
  }
}

const answer = () => all(".answer:not(:empty)", section)[0] ?? one("h1", section);
/** @param {Element} element */
const isShown = (element) =>
  element.isConnected && !element.closest("[data-off], [data-when]:not([data-on])");

/**
 * Scrolls no further than is needed to have the answer, down to `end`, between the bar and the tray.
 * @param {Element | null} [end]
 */
function reveal(end) {
  const tray = section.querySelector(".tray");
  if (!tray) return;
  const box = (/** @type {Element} */ element) => element.getBoundingClientRect();
  const roomAbove = box(answer()).top - Math.max(0, box(top).bottom) - MARGIN_PX;
  const hiddenBelow = box(end ?? answer()).bottom - box(tray).top + MARGIN_PX;
  if (roomAbove < 0 || hiddenBelow > 0) scrollBy(0, Math.min(roomAbove, Math.max(0, hiddenBelow)));
}

/** @type {Record<string, () => void>} */
const scrolls = {
  top: () => scrollTo(0, 0),
  answer: () => reveal(),
  counter: () => reveal(section.querySelector(".counter[data-on]")),
};

/** @param {string} json From `Screen.since`. */
export function paint(json) {
  /** @type {Screen} */
  const screen = JSON.parse(json);
  const [hadFocus, left] = [focused(), last.view];
  if (screen.view !== left) {
    // Removing what has the focus would force a layout in mid-change.
    if (hadFocus.matches("button")) hadFocus.blur();
    last = { ...last, placeholders: {}, invalid: [] };
    section = one(`[data-view="${screen.view}"]`);
    markTabs(screen.view);
  }
  paintFlags(new Set(screen.flags));
  keepAwake(screen.flags.includes("awake"));
  const land = screen.flags.includes("thrown") ? beforeThrow(section) : undefined;
  paintRegions(screen);
  const controls = /** @type {HTMLInputElement[]} */ (
    all(":is(input, select, textarea)[name]", section)
  );
  paintFields(screen, controls);
  const changed = [...Object.keys(screen.regions), ...screen.gone];
  if (changed.includes("message") || changed.includes("refusal")) showMessage();
  if (screen.invalid.length) nameFields(controls);
  land?.();
  if (screen.title !== last.title) document.title = `${screen.title} · Stormtable`;
  if (screen.accent !== last.accent) document.documentElement.dataset.accent = screen.accent;
  last = screen;
  remember(screen.view, screen.flags);

  // Focusing and scrolling make the browser lay the page out, so they come after every change.
  if (left && screen.view !== left) {
    scrolls.top();
    (controls.find(({ name }) => name === screen.lands_on) ?? one("h1", section)).focus();
  } else if (hadFocus !== document.body && !isShown(hadFocus)) {
    answer().focus();
  }
  scrolls[screen.reveals]?.();
}
