// The interpreter that pyscript.toml names: Pyodide, with our trimmed standard library and no
// list of packages, since we load none.
import createPyodideModule from "../runtime/pyodide.asm.mjs";
import { loadPyodide as load, version } from "../runtime/pyodide.mjs";
import lock from "../runtime/lock.js";

export { version };

export async function loadPyodide(options) {
  // The files under indexURL are already on their way: see `provide` in early.js.
  const indexURL = new URL(".", location.href).href;
  const pyodide = await load({ ...options, createPyodideModule, lockFileContents: lock, indexURL });
  // PyScript writes its modules to the working folder as source. The library has them compiled.
  // Starting makes little garbage, so the collector rests until the page is ready.
  pyodide.runPython("import gc, sys; gc.disable(); sys.path.sort(key=lambda path: '.zip' not in path)");
  return pyodide;
}
