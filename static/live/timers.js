// Timers that keep time while the page is hidden. Chrome then runs a page's own timers only once a
// minute, but not a worker's. Each timer is set in both, so that none is lost if the worker fails.
const WORKER = "onmessage = ({ data: [id, ms] }) => setTimeout(() => postMessage(id), ms)";

/** @type {Map<number, () => void>} */
const pending = new Map();
/** @type {Worker | undefined} */
let worker;
try {
  worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
  worker.onmessage = ({ data: id }) => pending.get(id)?.();
} catch {}

/**
 * @param {number} ms
 * @param {(id: number) => void} callback
 * @param {number} id
 */
export function callLater(ms, callback, id) {
  const own = setTimeout(() => pending.get(id)?.(), Math.ceil(ms));
  pending.set(id, () => {
    clearTimeout(own);
    pending.delete(id);
    callback(id);
  });
  worker?.postMessage([id, Math.ceil(ms)]);
}
