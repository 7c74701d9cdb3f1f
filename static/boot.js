// Starts PyScript, and gives Python the few things that it cannot do well itself.
import "./interpreter.js";
import { stopWatching } from "./lean-pyscript.js";
import { hooks } from "../runtime/core.js";
import { go } from "./address.js";
import { goOffline } from "./offline.js";
import { forget, paint, prepare } from "./paint.js";
import * as store from "./store.js";
import { onTaps } from "./taps.js";

// This hook is only for workers, and would need 'unsafe-eval'.
hooks.worker.onBeforeRunAsync.clear();

// These answer with a value where the browser would throw.
const copy = (text) => Promise.resolve(navigator.clipboard?.writeText(text).then(() => true) ?? false).catch(() => false);
const share = (title, url) => navigator.share({ title, url }).catch(() => {});

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function whenReady() {
  stopWatching();
  goOffline();
}

Object.assign(stormtable, { store, paint, prepare, forget, onTaps, go, copy, share, download, whenReady });
