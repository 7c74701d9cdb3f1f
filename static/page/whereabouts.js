// Which view is on show: for the tabs, and for the next visit, which must know before Python starts.
import { all } from "./dom.js";

const KEY = "stormtable-last-view";
/** A later visit does not come back to these. */
const PASSING = ["start", "share"];

/** @param {string} view */
export function markTabs(view) {
  document.documentElement.dataset.at = view;
  for (const tab of all("[data-for]")) {
    if (tab.dataset.for?.split(" ").includes(view)) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
}

/** @returns {{address?: string, system?: string}} */
export function lastVisit() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "") ?? {};
  } catch {
    return {}; // There was none, or the browser forbids storage.
  }
}

let remembered = "";

/**
 * @param {string} view
 * @param {string[]} flags
 */
export function remember(view, flags) {
  if (PASSING.includes(view) || flags.includes("scratch") || flags.includes("seat")) return;
  const [who = ""] = location.hash.match(/\?who=[^&]*/) ?? [];
  const system = flags.includes("pool") ? "pool" : "d20";
  const visit = JSON.stringify({ address: `#${view}${who}`, system });
  if (visit === remembered) return;
  remembered = visit;
  try {
    localStorage.setItem(KEY, visit);
  } catch {
    // The next visit then starts as a first one does.
  }
}
