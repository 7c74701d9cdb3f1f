// The service worker: serves one whole build from its cache. The build fills in BUILD.
// Every file but the page is in a folder named for its contents, so two builds cannot mix.
const BUILD = { id: "", files: [] };
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = new URL(".", location.href);
const prefix = `stormtable ${folder.pathname} `;
const cacheName = prefix + BUILD.id;
const files = new Set(BUILD.files.map((path) => new URL(path, folder).href));

// `stormtable serve` sends this header: there, a rebuild must show at once.
/** @param {Response} response */
const isLive = (response) => response.headers.has("Stormtable-Live");

/**
 * @param {string | URL} url
 * @param {RequestCache} cache
 */
async function fetched(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

async function install() {
  const cache = await caches.open(cacheName);
  const page = await fetched(new URL("index.html", folder), "no-cache");
  const text = await page.text();
  if (!text.includes(BUILD.id)) throw new Error("The page on the host is from another build.");
  /** @param {string} url */
  const store = async (url) => {
    if (await cache.match(url)) return;
    await cache.put(url, (await caches.match(url)) ?? (await fetched(url, "force-cache")));
  };
  await Promise.all([...files].map(store));
  // Made anew, since a response that was redirected cannot answer a navigation.
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    ...(isLive(page) && { "Stormtable-Live": "1" }),
  };
  await cache.put(folder, new Response(text, { headers }));
  if (isLive(page)) await worker.skipWaiting();
}

async function activate() {
  const stale = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== cacheName,
  );
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} key
 */
async function respond(request, key) {
  const cached = await caches.match(key, { cacheName, ignoreVary: true });
  if (key === folder.href && cached && isLive(cached)) return fetch(request).catch(() => cached);
  return cached ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.data === "switch" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const key = (origin + pathname).replace(/\/index\.html$/, "/");
  if (key === folder.href || files.has(key)) event.respondWith(respond(event.request, key));
});
