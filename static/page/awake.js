// Keeps the screen on while the page asks for it. The browser drops the lock whenever the page is
// hidden. It has none at http://, and may refuse one, as on a low battery: the root element then
// gets `data-may-sleep`, which shows the page's hints about that.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

function follow() {
  held?.then((lock) => lock?.release());
  const asks = isWanted && !document.hidden;
  const request = asks ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
  held = request;
  Promise.resolve(request).then((lock) => {
    if (held === request) document.documentElement.toggleAttribute("data-may-sleep", asks && !lock);
  });
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  follow();
}

document.addEventListener("visibilitychange", follow);
// Safari grants the lock only after a tap.
addEventListener("click", () => {
  if (navigator.wakeLock && document.documentElement.hasAttribute("data-may-sleep")) follow();
});
