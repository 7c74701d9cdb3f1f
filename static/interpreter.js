// The interpreter that pyscript.toml names: Pyodide, with our trimmed standard library and no
// list of packages, since we load none.
import createPyodideModule from "../runtime/pyodide.asm.mjs";
import { loadPyodide as load, version } from "../runtime/pyodide.mjs";
import lock from "../runtime/lock.js";

export { version };

// The files under indexURL are already on their way: see `provide` in early.js.
export const loadPyodide = (options) =>
  load({ ...options, createPyodideModule, lockFileContents: lock, indexURL: new URL(".", location.href).href });
