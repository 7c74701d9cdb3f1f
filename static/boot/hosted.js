// The first script of the hosted page: it starts the large downloads before anything else.
// The build puts it inline, so that it also runs from disk and when no other file loads.
import { one } from "../page/dom.js";
import { download } from "./downloads.js";
import { stayOffline } from "./offline.js";

/** A host may serve the page for `/storm` without a redirect to `/storm/`, where its files are. */
function enterFolder() {
  const { pathname, search, hash } = location;
  if (!/(\/|\/index|\.html?)$/i.test(pathname)) {
    history.replaceState(null, "", `${pathname}/${search}${hash}`);
  }
}

/** @param {string} href */
function leadToSingleFile(href) {
  const link = Object.assign(document.createElement("a"), { href, textContent: "stormtable.html" });
  stormtable.fail(
    "this page needs a web server. From disk, open the single file",
    link,
    " instead.",
  );
}

const isOnDisk = location.protocol === "file:";
if (!isOnDisk) enterFolder();
const never = new Promise(() => {});
const downloads = isOnDisk ? { webAssembly: never, files: never } : download();
const parsed = new Promise((resolve) =>
  document.addEventListener("readystatechange", resolve, { once: true }),
);
/** Python is ready, or never will be. */
const started = new Promise((whenReady) => {
  Object.assign(globalThis, { stormtable: { ...downloads, whenReady } });
});

// The body and early.js are there by then.
parsed.then(() => {
  const singleFile = /** @type {HTMLAnchorElement} */ (one("#save-copy"));
  if (isOnDisk) return leadToSingleFile(singleFile.href);
  // As a whole address, the link still works in a copy that "Save page" makes.
  singleFile.setAttribute("href", singleFile.href);
  Promise.all(Object.values(downloads)).catch((error) =>
    stormtable.fail(error.message, "Your tables are safe."),
  );
  stayOffline(started);
});
