// The interpreter that pyscript.toml names: Pyodide, with our trimmed standard library and no
// list of packages, since we load none.
import createPyodideModule from "../runtime/pyodide.asm.mjs";
import { loadPyodide as load, version } from "../runtime/pyodide.mjs";
import lock from "../runtime/lock.js";

export { version };

async function start() {
  // Given this, Pyodide runs Python on stacks of its own, which we have no use for. Chromium's
  // memory sampler can read past the end of such a stack, and that crashes the tab.
  delete WebAssembly.Suspending;
  // The files under indexURL are already on their way: see `provide` in early.js.
  const indexURL = new URL(".", location.href).href;
  const pyodide = await load({ createPyodideModule, lockFileContents: lock, indexURL });
  // PyScript starts by writing its modules out as source. The library has them compiled.
  for (const name of ["runPython", "runPythonAsync"]) {
    const run = pyodide[name];
    pyodide[name] = (code, ...rest) => run(code.replace(/^_path\.write_text\(.*\n/gm, ""), ...rest);
  }
  return pyodide;
}

// It starts as soon as it is imported, while PyScript is still getting ready to ask for it.
const started = start();
export const loadPyodide = () => started;
