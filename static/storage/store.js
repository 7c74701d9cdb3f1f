// IndexedDB, as `Store` in ui/host.py. It is in JavaScript because a transaction ends as soon as
// control returns to the event loop, which every `await` in Python does.

/**
 * @typedef {(heads: IDBObjectStore, records: IDBObjectStore, abort: (error: unknown) => void) => () => unknown} Work
 * @typedef {{slot: string, head?: object, expect?: object, erase?: boolean, records?: Record<string, string | null>}} Part
 */
const STORES = ["heads", "records"];
/** @param {string} slot */
const slotRange = (slot) => IDBKeyRange.bound([slot], [slot, []]);
const channel = globalThis.BroadcastChannel && new BroadcastChannel("stormtable");
/** @type {IDBDatabase | undefined} */
let database;

async function connect() {
  /** @type {IDBDatabase} */
  const opened = await new Promise((resolve, reject) => {
    const request = indexedDB.open("stormtable");
    request.onupgradeneeded = () => STORES.map((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  database ??= opened;
  database.onclose = database.onversionchange = disconnect;
  return database;
}

function disconnect() {
  database?.close();
  database = undefined;
}

// Runs `work` in one transaction, and once that has committed, the function that `work` returned.
/**
 * @param {IDBTransactionMode} mode
 * @param {Work} work
 */
async function transact(mode, work) {
  const connection = database ?? (await connect());
  return new Promise((resolve, reject) => {
    const transaction = connection.transaction(STORES, mode);
    /** @param {unknown} error */
    const abort = (error) => {
      reject(error);
      transaction.abort();
    };
    const result = work(
      transaction.objectStore("heads"),
      transaction.objectStore("records"),
      abort,
    );
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Error | "conflict" | null} error */
function failure(error) {
  if (error === "conflict") return error;
  disconnect(); // Safari can lose a connection in the background: the next try makes a new one.
  return error?.name ?? "UnknownError";
}

/**
 * @param {IDBObjectStore} store
 * @param {IDBKeyRange | null} range
 * @param {(key: any) => string} keyOf
 */
function entries(store, range, keyOf) {
  const [keys, values] = [store.getAllKeys(range), store.getAll(range)];
  return () => Object.fromEntries(keys.result.map((key, at) => [keyOf(key), values.result[at]]));
}

/** @param {Work} work */
const reading = (work) =>
  transact("readonly", work)
    .catch((error) => ({ error: failure(error) }))
    .then(JSON.stringify);

export const heads = () =>
  reading((heads) => {
    const found = entries(heads, null, String);
    return () => ({ heads: found() });
  });

/** @param {string} slot */
export const read = (slot) =>
  reading((heads, records) => {
    const [head, found] = [heads.get(slot), entries(records, slotRange(slot), (key) => key[1])];
    const origin = records.get(["origins", slot]);
    return () => ({ head: head.result ?? null, records: found(), origin: origin.result });
  });

/**
 * @param {Part} part
 * @param {IDBObjectStore} heads
 * @param {IDBObjectStore} records
 */
function apply({ slot, head, erase, records: changed = {} }, heads, records) {
  if (erase) {
    heads.delete(slot);
    records.delete(slotRange(slot));
  }
  if (head) heads.put(head, slot);
  for (const [key, text] of Object.entries(changed)) {
    if (text === null) records.delete([slot, key]);
    else records.put(text, [slot, key]);
  }
}

// All parts or none. A part with `expect` is written only if its slot still has that head.
/** @param {string} json */
export function write(json) {
  /** @type {Part[]} */
  const batch = JSON.parse(json);
  return transact("readwrite", (heads, records, abort) => {
    const found = batch.map((part) => heads.get(part.slot));
    found[found.length - 1].onsuccess = () => {
      /**
       * @param {unknown} a
       * @param {unknown} b
       */
      const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b);
      if (batch.some((part, at) => "expect" in part && !same(found[at].result, part.expect))) {
        return abort("conflict");
      }
      try {
        for (const part of batch) apply(part, heads, records);
        heads.transaction.commit?.();
      } catch (error) {
        abort(error);
      }
    };
    return () => {
      if (batch.some((part) => "expect" in part)) channel?.postMessage("changed");
      return "ok";
    };
  }).catch(failure);
}

export const persist = async () =>
  (await navigator.storage?.persist?.().catch(() => false)) ?? false;
/** @param {() => void} listener */
export const onChange = (listener) => channel?.addEventListener("message", listener);

connect().catch(() => {}); // Early, to overlap with Python's start. A failure shows on first use.
