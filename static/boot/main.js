// The one module that the page loads. It starts PyScript, and gives Python, as `stormtable`, the
// few things that it cannot do well itself.
import { stopWatching } from "./lean-pyscript.js";
import { hooks } from "@pyscript/core/js";
import * as page from "../page/index.js";
import * as store from "../storage/store.js";
import { goOffline } from "./offline.js";

// pyscript.toml names this module as the interpreter.
export { loadPyodide, version } from "./interpreter.js";

// This hook is only for workers, and would need 'unsafe-eval'.
hooks.worker.onBeforeRunAsync.clear();

function whenReady() {
  stopWatching();
  goOffline();
}

Object.assign(stormtable, page, { store, whenReady });
