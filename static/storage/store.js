// IndexedDB, as `Store` in storage/host.py. It is in JavaScript because a transaction ends as soon
// as control returns to the event loop, which every `await` in Python does.
import { openDB, unwrap } from "idb";

/**
 * What a transaction does to one slot.
 * @typedef {object} Part
 * @property {string} slot
 * @property {unknown} [expect] The head that the slot must have, or else nothing is written.
 * @property {string} [head]
 * @property {Record<string, string | null>} [records] To put, and with null to delete.
 * @property {Record<string, unknown>} [discard] To delete, if they still have these values.
 * @property {boolean} [erase]
 */
/** @typedef {import("idb").IDBPTransaction<unknown, string[], IDBTransactionMode>} Transaction */

const STORES = ["heads", "records"];
// The last write of each recent writer, by which a write that is sent again is known.
const RECEIPTS = ["browser", "receipts"];
const MOST_RECEIPTS = 30;

const channel = new BroadcastChannel("stormtable");
/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let connection;

const connect = async () =>
  openDB("stormtable", undefined, {
    upgrade: (database) => STORES.map((name) => database.createObjectStore(name)),
    blocking: (_from, _to, event) => /** @type {IDBDatabase} */ (event.target).close(),
  });

/**
 * Runs `work` in one transaction, and gives its result once that has committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(transaction: Transaction) => Promise<T>} work
 */
async function attempt(mode, work) {
  connection ??= connect();
  const used = connection;
  /** @type {DOMException | null} */
  let cause = null;
  try {
    const transaction = (await used).transaction(STORES, mode, { durability: "strict" });
    // Of a request that fails, such as for lack of room, `done` says only "AbortError".
    const noteCause = (/** @type {Event} */ { target }) => {
      cause ??= /** @type {IDBRequest} */ (target).error;
    };
    transaction.addEventListener("error", noteCause, { capture: true });
    const result = work(transaction);
    result.catch(() => transaction.abort()).catch(() => {}); // It may have ended by itself.
    return (await Promise.all([result, transaction.done]))[0];
  } catch (error) {
    if (connection === used) connection = undefined;
    used.then((database) => database.close()).catch(() => {});
    throw cause ?? error;
  }
}

/**
 * The browser closes a connection when the site's data is cleared, and iOS when the page is in the
 * background. So what fails is tried once more, on a new connection.
 * @type {typeof attempt}
 */
const transact = (mode, work) => attempt(mode, work).catch(() => attempt(mode, work));

/** @param {Error | null} error */
const nameOf = (error) => error?.name ?? "UnknownError";

/** @param {string} slot */
const slotRange = (slot) => IDBKeyRange.bound([slot], [slot, []]);

/**
 * @param {Transaction} transaction
 * @param {string} name
 * @param {IDBKeyRange | null} range
 * @param {(key: any) => string} keyOf
 */
async function entries(transaction, name, range, keyOf) {
  const store = transaction.objectStore(name);
  const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return Object.fromEntries(keys.map((key, at) => [keyOf(key), values[at]]));
}

/** @param {(transaction: Transaction) => Promise<object>} work */
const reading = (work) =>
  transact("readonly", work)
    .catch((error) => ({ error: nameOf(error) }))
    .then(JSON.stringify);

export const heads = () =>
  reading(async (transaction) => ({ heads: await entries(transaction, "heads", null, String) }));

/** @param {string} slot */
export const read = (slot) =>
  reading(async (transaction) => {
    const [head = null, records, origin] = await Promise.all([
      transaction.objectStore("heads").get(slot),
      entries(transaction, "records", slotRange(slot), (key) => key[1]),
      transaction.objectStore("records").get(["origins", slot]),
    ]);
    return { head, records, origin };
  });

/**
 * @param {string} slot
 * @param {string} json A list of keys.
 */
export const read_some = (slot, json) =>
  reading(async (transaction) => {
    /** @type {string[]} */
    const keys = JSON.parse(json);
    const store = transaction.objectStore("records");
    const [head = null, origin, ...values] = await Promise.all([
      transaction.objectStore("heads").get(slot),
      store.get(["origins", slot]),
      ...keys.map((key) => store.get([slot, key])),
    ]);
    const records = Object.fromEntries(keys.map((key, at) => [key, values[at] ?? null]));
    return { head, records, origin };
  });

/**
 * @param {unknown} stored
 * @param {unknown} expected
 */
const matches = (stored, expected) => JSON.stringify(stored ?? null) === JSON.stringify(expected);

/**
 * The part with its `discard` turned into deletions, or null if its slot has another head.
 * @param {Transaction} transaction
 * @param {Part} part
 * @returns {Promise<Part | null>}
 */
async function checked(transaction, part) {
  const discard = Object.entries(part.discard ?? {});
  const [head, ...values] = await Promise.all([
    transaction.objectStore("heads").get(part.slot),
    ...discard.map(([key]) => transaction.objectStore("records").get([part.slot, key])),
  ]);
  if ("expect" in part && !matches(head, part.expect)) return null;
  const gone = discard.filter(([, value], at) => matches(values[at], value));
  const deletions = Object.fromEntries(gone.map(([key]) => [key, null]));
  return { ...part, records: { ...deletions, ...part.records } };
}

/**
 * @param {IDBTransaction} transaction
 * @param {Part} part
 */
function apply(transaction, { slot, head, erase, records: changed = {} }) {
  const [heads, records] = STORES.map((name) => transaction.objectStore(name));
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

/**
 * Writes all parts or none, and never twice. Gives "ok", "conflict" or the name of an error.
 * @param {string} json
 * @param {string} writer
 * @param {number} serial
 */
export async function write(json, writer, serial) {
  /** @type {Part[]} */
  const batch = JSON.parse(json);
  const receipt = `${writer}:${serial}`;
  const result = await transact("readwrite", async (transaction) => {
    const [stored, parts] = await Promise.all([
      transaction.objectStore("records").get(RECEIPTS),
      Promise.all(batch.map((part) => checked(transaction, part))),
    ]);
    const receipts = String(stored ?? "").split(" ");
    if (receipts.includes(receipt)) return "ok";
    if (!parts.every((part) => part !== null)) return "conflict";
    // No answer is awaited from here on, so the write ends even if the page is frozen or closed.
    const plain = /** @type {IDBTransaction} */ (unwrap(transaction));
    for (const part of parts) apply(plain, part);
    const others = receipts.filter((each) => each && !each.startsWith(`${writer}:`));
    const latest = [receipt, ...others].slice(0, MOST_RECEIPTS);
    plain.objectStore("records").put(latest.join(" "), RECEIPTS);
    plain.commit();
    return "ok";
  }).catch(nameOf);
  if (result === "ok" && batch.some((part) => "expect" in part)) channel.postMessage("changed");
  return result;
}

export const persist = async () =>
  (await navigator.storage?.persist?.().catch(() => false)) ?? false;
/** @param {() => void} listener */
export const onChange = (listener) => channel.addEventListener("message", listener);

heads(); // Connects early, to overlap with Python's start.
