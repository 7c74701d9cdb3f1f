// The first script of the single file: it unpacks the files that the page carries at its end.
import { all, one } from "../page/dom.js";

/** @param {string} base64 */
function decode(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** @param {HTMLElement} carrier */
async function unpacked({ dataset: { file, type = "" }, textContent }) {
  const packed = Uint8Array.fromBase64?.(textContent) ?? decode(textContent);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return [file, await new Response(stream, { headers: { "Content-Type": type } }).blob()];
}

async function unpack() {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  return Object.fromEntries(await Promise.all(all("script[data-file]").map(unpacked)));
}

/** @param {Blob} script */
function run(script) {
  // PyScript imports the script too, as its interpreter, and takes no blob's address for one.
  const url = URL.createObjectURL(script);
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.textContent = JSON.stringify({ imports: { "app://single/main.js": url } });
  document.head.appendChild(map).remove(); // Or "Save page" would keep an address that has died.
  one("#offline").textContent = "This copy works offline.";
  return import(url);
}

const files = unpack();
const webAssembly = files.then(async (carried) =>
  WebAssembly.compile(await carried["pyodide.asm.wasm"].arrayBuffer()),
);
Object.assign(globalThis, { stormtable: { webAssembly, files, whenReady() {} } });
files.then((carried) => run(carried["main.js"]));
