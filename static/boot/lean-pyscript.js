// Turns off two parts of PyScript for which it has no setting. Import this before PyScript.

// It searches every change to the page for more Python to run. We have one script, so that
// would only slow each tap.
const Observer = MutationObserver;
/** @type {MutationObserver} */
let watcher;
globalThis.MutationObserver = class extends Observer {
  /** @param {MutationCallback} callback */
  constructor(callback) {
    super(callback);
    globalThis.MutationObserver = Observer;
    watcher = this;
  }
};
export const stopWatching = () => watcher.disconnect();

// It opens a database of its own for the packages that it has loaded, and never starts if
// the browser forbids that. We load no packages, so it gets an empty stand-in.
/** @param {unknown} [result] */
function answering(result) {
  /** @type {any} */
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

const entries = { getAllKeys: () => answering([]), clear: () => answering() };
const empty = { transaction: () => ({ objectStore: () => entries }), close() {} };
const real = globalThis.indexedDB;
const open = real?.open.bind(real);
/** @type {IDBFactory["open"]} */
const standIn = (name, ...rest) =>
  name.startsWith("IDBMap/") ? answering(empty) : open(name, ...rest);

if (real) real.open = standIn;
else Object.defineProperty(globalThis, "indexedDB", { value: { open: standIn } });
