// IndexedDB, as `Store` in ui/host.py. It is in JavaScript because a transaction ends as soon as
// control returns to the event loop, which every `await` in Python does.
const STORES = ["heads", "records"];
const slotRange = (slot) => IDBKeyRange.bound([slot], [slot, []]);
const channel = globalThis.BroadcastChannel && new BroadcastChannel("stormtable");
let database;

async function connect() {
  database ??= await new Promise((resolve, reject) => {
    const request = indexedDB.open("stormtable");
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  database.onclose = database.onversionchange = disconnect;
}

function disconnect() {
  database?.close();
  database = undefined;
}

// Runs `work` in one transaction, and once that has committed, the function that `work` returned.
async function transact(mode, work) {
  if (!database) await connect();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORES, mode);
    const abort = (error) => {
      reject(error);
      transaction.abort();
    };
    const result = work(...STORES.map((name) => transaction.objectStore(name)), abort);
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  });
}

function failure(error) {
  if (error === "conflict") return error;
  disconnect(); // Safari can lose a connection in the background: the next try makes a new one.
  return error?.name ?? "UnknownError";
}

function entries(store, range, keyOf) {
  const [keys, values] = [store.getAllKeys(range), store.getAll(range)];
  return () => Object.fromEntries(keys.result.map((key, at) => [keyOf(key), values.result[at]]));
}

const reading = (work) =>
  transact("readonly", work).catch((error) => ({ error: failure(error) })).then(JSON.stringify);

export const heads = () =>
  reading((heads) => {
    const found = entries(heads, null, String);
    return () => ({ heads: found() });
  });

export const read = (slot) =>
  reading((heads, records) => {
    const [head, found] = [heads.get(slot), entries(records, slotRange(slot), (key) => key[1])];
    return () => ({ head: head.result ?? null, records: found() });
  });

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
export function write(json) {
  const batch = JSON.parse(json);
  return transact("readwrite", (heads, records, abort) => {
    const found = batch.map((part) => heads.get(part.slot));
    found.at(-1).onsuccess = () => {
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

export const persist = async () => (await navigator.storage?.persist?.().catch(() => false)) ?? false;
export const onChange = (listener) => channel?.addEventListener("message", listener);

connect().catch(() => {}); // Early, to overlap with Python's start. A failure shows on first use.
