// The interpreter that PyScript runs: Pyodide, with our trimmed standard library, our code, and no
// list of packages, since we load none.
import { loadPyodide as load } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

export { version } from "pyodide";

const ZIP_HEADER = 30;

/**
 * The one file in a zip from builder/in_pyodide.py.
 * @param {Blob} zip
 */
async function unwrapped(zip) {
  const header = new DataView(await zip.slice(0, ZIP_HEADER).arrayBuffer());
  const [size, start] = [header.getUint32(18, true), ZIP_HEADER + header.getUint16(26, true)];
  const deflated = zip.slice(start, start + size).stream();
  return new Response(deflated.pipeThrough(new DecompressionStream("deflate-raw"))).arrayBuffer();
}

async function start() {
  // Given this, Pyodide runs Python on stacks of its own, which we have no use for. Chromium's
  // memory sampler can read past the end of such a stack, and that crashes the tab.
  Reflect.deleteProperty(WebAssembly, "Suspending");

  const files = await stormtable.files;
  const wasm = URL.createObjectURL(files["pyodide.asm.wasm"]);
  const code = files["stormtable.zip"].arrayBuffer();
  const library = URL.createObjectURL(new Blob([await unwrapped(files["python_stdlib.zip"])]));
  const pyodide = await load({
    createPyodideModule,
    indexURL: `${wasm}#`, // Pyodide adds the file's name, which so becomes a harmless fragment.
    stdLibURL: library,
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  for (const url of [wasm, library]) URL.revokeObjectURL(url);
  pyodide.FS.writeFile("/download.zip", new Uint8Array(await code));
  // @ts-expect-error: Pyodide has no public way to hear of its own death.
  pyodide._api.on_fatal = stormtable.died;
  return pyodide;
}

// It starts as soon as it is imported, while PyScript is still getting ready to ask for it.
const started = start();
export const loadPyodide = () => started;
