// Keeps the screen on while the setting asks for it. The browser drops the lock whenever the page
// is hidden, and may refuse it, as on a low battery.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

function follow() {
  held?.then((lock) => lock?.release());
  const asks = isWanted && !document.hidden;
  held = asks ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  follow();
}

document.addEventListener("visibilitychange", follow);
