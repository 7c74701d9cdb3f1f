// The interpreter that PyScript runs: Pyodide, with our trimmed standard library, our code, and no
// list of packages, since we load none.
import { loadPyodide as load } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

export { version } from "pyodide";

async function start() {
  // Given this, Pyodide runs Python on stacks of its own, which we have no use for. Chromium's
  // memory sampler can read past the end of such a stack, and that crashes the tab.
  Reflect.deleteProperty(WebAssembly, "Suspending");

  const files = await stormtable.files;
  const wasm = URL.createObjectURL(files["pyodide.asm.wasm"]);
  const library = URL.createObjectURL(files["python_stdlib.zip"]);
  const code = files["stormtable.zip"].arrayBuffer();
  const pyodide = await load({
    createPyodideModule,
    indexURL: `${wasm}#`, // Pyodide adds the file's name, which so becomes a harmless fragment.
    stdLibURL: library,
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  for (const url of [wasm, library]) URL.revokeObjectURL(url);
  pyodide.FS.writeFile("/stormtable.zip", new Uint8Array(await code));
  // @ts-expect-error: Pyodide has no public way to hear of its own death.
  pyodide._api.on_fatal = stormtable.died;
  return pyodide;
}

// It starts as soon as it is imported, while PyScript is still getting ready to ask for it.
const started = start();
export const loadPyodide = () => started;
