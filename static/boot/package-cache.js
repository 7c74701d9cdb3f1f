// PyScript opens a database of its own for the packages that it has loaded, and never starts if
// the browser forbids that. It has no setting for this. We load no packages, so it gets an empty
// stand-in. Import this before PyScript.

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
