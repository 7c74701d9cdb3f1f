// The hosted page's side of its service worker: whether it is ready to work offline, and the offer
// of a new release. Neither needs Python, so a page that cannot start can still be updated.
import { closest, one } from "../page/dom.js";
import { handOver } from "./downloads.js";

/** @param {string} text */
function say(text) {
  const status = document.getElementById("offline"); // It is gone once Python has died.
  if (status && status.textContent !== text) status.textContent = text;
}

/**
 * @param {ServiceWorker} worker
 * @param {"build" | "fill"} question See sw.js.
 */
const ask = (worker, question) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(question, [port2]);
  });

/** @param {ServiceWorker} worker */
async function offer(worker) {
  // This page came from the host, past the older cache, and is the new release already.
  if ((await ask(worker, "build")) === BUILD.id) return worker.postMessage("switch");
  const notice = one("#update");
  notice.hidden = false;
  notice.onclick = (event) => {
    if (closest(event, '[value="later"]')) notice.hidden = true;
    if (!closest(event, '[value="now"]')) return;
    if (worker.state !== "installed") return location.reload(); // Another tab has switched already.
    worker.addEventListener("statechange", () => worker.state === "activated" && location.reload());
    worker.postMessage("switch");
  };
}

/** @param {ServiceWorkerRegistration} registration */
async function report({ active, waiting, installing }) {
  if (active && waiting) offer(waiting);
  if (!active && (installing || waiting)) return;
  const isReady = active && (await ask(active, "fill"));
  say(isReady ? "Ready to work offline." : "Not ready to work offline: a file did not download.");
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  const { active, waiting, installing } = registration;
  registration.onupdatefound = () => watch(registration);
  for (const worker of [active, waiting, installing]) {
    // A worker that has failed stays in its registration until after this event.
    if (worker) worker.onstatechange = () => setTimeout(report, 0, registration);
  }
  report(registration);
}

const unable = () => say("Not available offline here: see More.");

/** The browser may have dropped the worker or its cache since the last time. */
async function check() {
  const registration = await navigator.serviceWorker.register("sw.js");
  watch(registration);
  if (registration.active) await registration.update().catch(() => {});
}

/** @param {Promise<unknown>} started Python is ready, or never will be. */
export async function stayOffline(started) {
  const workers = navigator.serviceWorker;
  if (!workers) return unable();
  if (!workers.controller) {
    await started; // Filling the cache would slow the start.
    await handOver().catch(() => {}); // The worker fetches whatever is missing.
  }
  const look = () => check().catch(unable);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("online", look);
  look();
}
