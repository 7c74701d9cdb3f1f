// Starts PyScript, and gives Python the few things that it cannot do well itself.
import "./interpreter.js";
import "./no-package-cache.js";
import { hooks } from "../runtime/core.js";
import { Idiomorph } from "../runtime/idiomorph.js";
import { goOffline } from "./offline.js";
import * as store from "./store.js";

// This hook is only for workers, and would need 'unsafe-eval'.
hooks.worker.onBeforeRunAsync.clear();

const keepsOpen = { beforeAttributeUpdated: (name) => name !== "open" };

// Updates an element's children in place, so that the focus, typing and open panels stay.
function morph(element, html) {
  // Only for a field: on a button, this option would keep its old label.
  const ignoreActiveValue = document.activeElement.matches("input, textarea");
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", ignoreActiveValue, callbacks: keepsOpen });
}

// These answer with a value where the browser would throw.
const copy = (text) => Promise.resolve(navigator.clipboard?.writeText(text).then(() => true) ?? false).catch(() => false);
const share = (title, url) => navigator.share({ title, url }).catch(() => {});

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

Object.assign(stormtable, { store, morph, copy, share, download, whenReady: goOffline });
