// Says why the page does not start, or that Python has died. None of it needs Python.
import { all, one } from "../page/dom.js";

const BROWSERS = "It needs Chrome 112, Firefox 121 or Safari 16.4, or newer.";
const SLOW_MS = 60_000;
const root = document.documentElement;
const failure = one("#failure");

/**
 * @param {(string | Node)[]} message
 * @param {() => void} reload
 */
function show(message, reload) {
  const text = document.createElement("p");
  text.setAttribute("role", "alert");
  text.append(...message);
  const button = document.createElement("button");
  Object.assign(button, { type: "button", textContent: "Reload", onclick: reload });
  failure.replaceChildren(text, button);
  failure.hidden = false;
  root.setAttribute("data-failed", "");
  stormtable.whenReady();
  return button;
}

/** The browser may have kept a host's fallback page for our script or styles. */
async function reloadAfresh() {
  const links = all('link[rel="modulepreload"], link[rel="stylesheet"]');
  const paths = links.map((link) => link.getAttribute("href") ?? "");
  await Promise.allSettled(
    paths.map(async (path) => (await fetch(path, { cache: "reload" })).blob()),
  );
  location.reload();
}

/** @type {typeof stormtable.fail} */
export function fail(cause, ...more) {
  if (root.hasAttribute("data-ready") || !failure.hidden) return;
  show([`Stormtable cannot start: ${cause} `, ...more], reloadAfresh);
}

/** Leaves nothing on the page that could be taken for a working table. */
export function died() {
  const main = document.createElement("main");
  main.append(failure, one("#update"));
  document.body.replaceChildren(main);
  root.removeAttribute("data-ready");
  const message =
    "Stormtable has stopped: its Python crashed. Reload to go on from your last saved move.";
  show([message], () => {
    // A link's fields may be what crashed it. Back still leads to them.
    history.pushState(null, "", location.hash.split("?")[0]);
    location.reload();
  }).focus();
}

/** @param {ErrorEvent} event */
function explain({ target, message }) {
  if (target instanceof HTMLScriptElement) {
    fail("a script did not load.", "Check the connection. Your tables are safe.");
  } else if (message && !message.includes("ResizeObserver")) {
    fail(`${message}.`, BROWSERS);
  }
}

export function watchTheStart() {
  // A copy made by the browser's "Save page" holds the state of the page that it was made from.
  failure.hidden = one("#update").hidden = true;
  root.removeAttribute("data-failed");

  addEventListener("error", explain, true);
  addEventListener("unhandledrejection", ({ reason }) =>
    fail(`${reason?.message ?? reason}.`, "Your tables are safe."),
  );
  setTimeout(
    () => fail("it is taking more than a minute.", "It will keep trying.", ` ${BROWSERS}`),
    SLOW_MS,
  );
  if (typeof WebAssembly !== "object") {
    fail("WebAssembly is turned off in this browser.", "Lockdown mode does that, for one.");
  }
}
