// The interpreter that pyscript.toml names: Pyodide, with our trimmed standard library and no
// list of packages, since we load none.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide as load, version } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

export { version };

async function start() {
  // Given this, Pyodide runs Python on stacks of its own, which we have no use for. Chromium's
  // memory sampler can read past the end of such a stack, and that crashes the tab.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  // The files under indexURL are already on their way: see `provide` in early.js.
  const indexURL = new URL(".", location.href).href;
  const pyodide = await load({
    createPyodideModule,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    indexURL,
  });
  return pyodide;
}

// It starts as soon as it is imported, while PyScript is still getting ready to ask for it.
const started = start();
export const loadPyodide = () => started;
