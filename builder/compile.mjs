// Runs in_pyodide.py in Pyodide, with the folder given as /job and PyScript's modules beside ours.
import fs from "node:fs";
import path from "node:path";
import { loadPyodide } from "pyodide";
// @ts-expect-error: PyScript has no types for this file.
import stdlib from "../node_modules/@pyscript/core/src/stdlib/pyscript.js";

const work = process.argv[2];
fs.writeFileSync(path.join(work, "pyscript.json"), JSON.stringify(stdlib.pyscript));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/job", work);
try {
  pyodide.runPython('import runpy; runpy.run_path("/job/in_pyodide.py", run_name="__main__")');
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
