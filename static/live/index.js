// What Python may call for a shared table. Only `loadRelay` brings the code that reaches a relay.
export { nudge } from "./nudge.js";

let failures = 0;

/** Gives nothing if the code cannot be fetched. */
export async function loadRelay() {
  const carried = (await stormtable.files)["relay.js"];
  try {
    // A browser never tries the address of a module again once it has failed.
    const hosted = () => new URL(`relay.js${failures ? `?${failures}` : ""}`, import.meta.url).href;
    return await import(carried ? URL.createObjectURL(carried) : hosted());
  } catch {
    failures++;
  }
}

/**
 * Where the browser forbids storage, a seat still plays. It only forgets at a reload.
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} name
 * @param {string} [text] Left out, the text is read.
 */
export function kept(where, name, text) {
  try {
    if (text === undefined) return window[where].getItem(name) ?? "";
    if (text === "") window[where].removeItem(name);
    else window[where].setItem(name, text);
  } catch {}
  return "";
}
