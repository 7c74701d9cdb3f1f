// The one module that the page loads. It starts PyScript, and gives Python, as `stormtable`, the
// few things that it cannot do well itself.
import "./package-cache.js";
import { hooks } from "@pyscript/core";
import { one } from "../page/dom.js";
import * as live from "../live/index.js";
import * as page from "../page/index.js";
import * as store from "../storage/store.js";
import { saveCopy } from "./save-copy.js";

// pyscript.toml names this module as the interpreter.
export { loadPyodide, version } from "./interpreter.js";

// This hook is only for workers, and would need 'unsafe-eval'.
hooks.worker.onBeforeRunAsync.clear();

const ourScript = one('script[type="py"]');

/**
 * PyScript would run any Python that is added to the page. It waits for this, and so never does.
 * @param {unknown} _runner
 * @param {Element} script
 */
async function beforeScript(_runner, script) {
  if (script !== ourScript) await new Promise(() => {});
}
hooks.main.onReady.add(beforeScript);

document.addEventListener("click", saveCopy);
Object.assign(stormtable, page, live, { store });
