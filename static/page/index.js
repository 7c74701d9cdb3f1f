// What Python may call to work the page. Each export becomes a property of `stormtable`.
import "./double-taps.js";
import "./number-keys.js";
import "./keys.js";
import "./press.js";

export { paint } from "./paint.js";
export { onTaps } from "./taps.js";

/** @param {string} fragment */
export function go(fragment) {
  if (fragment !== location.hash) history.pushState(null, "", fragment);
}

/**
 * Gives false where the browser would throw.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} title
 * @param {string} url
 */
export const share = (title, url) => navigator.share({ title, url }).catch(() => {});

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
