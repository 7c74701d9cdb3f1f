// The hosted page's life offline: its service worker, the offer of a new release, and the
// download of the single file.
import { closest, one } from "../page/dom.js";
import { download } from "../page/index.js";

const status = one("#offline");

/** @param {ServiceWorker} worker */
function offerUpdate(worker) {
  const notice = one("#update");
  notice.hidden = false;
  notice.onclick = (event) => {
    if (closest(event, '[value="later"]')) notice.hidden = true;
    if (!closest(event, '[value="now"]')) return;
    if (worker.state !== "installed") return location.reload(); // Another tab has switched already.
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    worker.postMessage("switch");
  };
}

async function register() {
  await stormtable.keepDownloads?.().catch(() => {}); // The worker fetches whatever is missing.
  const registration = await navigator.serviceWorker.register("sw.js");
  const look = () => {
    const { active, waiting, installing } = registration;
    if (active?.state === "activated") status.textContent = "Ready to work offline.";
    if (active && waiting)
      setTimeout(() => waiting.state === "installed" && offerUpdate(waiting), 300);
    for (const worker of [active, waiting, installing])
      worker?.addEventListener("statechange", look);
  };
  registration.addEventListener("updatefound", look);
  look();
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  if (registration.active) check();
}

// The copy is told where it came from, so that the links made in it lead back here.
/** @param {Event} event */
async function saveCopy(event) {
  event.preventDefault();
  const link = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  const response = await fetch(link.href, { cache: "no-cache" }).catch(() => null);
  const page = response?.ok && (await response.text().catch(() => null));
  link.textContent = page ? "Save for offline use" : "That needs a connection. Try again";
  if (!page) return;
  /** @param {string} home */
  const meta = (home) => `<meta name="stormtable-home" content="${home.replaceAll("&", "&amp;")}">`;
  download(
    "stormtable.html",
    page.replace(meta(""), () => meta(location.origin + location.pathname)),
  );
}

export function goOffline() {
  if (stormtable.isSingleFile) {
    status.textContent = "This copy works offline.";
    return;
  }
  one("#save-copy").addEventListener("click", saveCopy);
  const unable = () => (status.textContent = "Not available offline here: see More.");
  if (navigator.serviceWorker) register().catch(unable);
  else unable();
}
