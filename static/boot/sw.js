// The service worker: serves one whole build from its cache, and keeps nothing else there.
// Every file but the page is in a folder named for its contents, so two builds cannot mix.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = new URL(".", location.href);
const prefix = `stormtable ${folder.pathname} `;
const cacheName = prefix + BUILD.id;
const files = new Map(BUILD.files.map((file) => [new URL(file.path, folder).href, file]));

/**
 * `stormtable serve` sends this header: there, a rebuild must show at once.
 * @param {Response | undefined} response
 */
const isLive = (response) => response?.headers.has("Stormtable-Live");

/** @param {ArrayBuffer} bytes */
async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return btoa(String.fromCharCode(...digest));
}

/**
 * From the nearest place that has it right. During an upload, a host may send its fallback page.
 * @param {string} url
 * @param {CachedFile} file
 */
async function checkedFile(url, file) {
  for (const source of [
    () => caches.match(url, { ignoreVary: true }),
    () => fetch(url, { cache: "force-cache" }),
    () => fetch(url, { cache: "reload" }),
  ]) {
    const bytes = await (await source())?.arrayBuffer();
    if (bytes && (await sha256(bytes)) === file.sha256) {
      return new Response(bytes, { headers: { "Content-Type": file.type } });
    }
  }
  throw new Error(`${url} on the host is not this build's.`);
}

/** Some hosts add to a page, so it is known by the build's id and not by its digest. */
async function checkedPage() {
  const page = await fetch(new URL("index.html", folder), { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(BUILD.id) || !/<\/html>/.test(text)) {
    throw new Error("The page on the host is not this build's.");
  }
  // Made anew, since a response that was redirected cannot answer a navigation.
  const headers = new Headers({ "Content-Type": "text/html; charset=utf-8" });
  if (isLive(page)) headers.set("Stormtable-Live", "1");
  return new Response(text, { headers });
}

/** Gets whatever the cache lacks. The page comes last, so that it is never served alone. */
async function fill() {
  const cache = await caches.open(cacheName);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const page = held.has(folder.href) ? null : await checkedPage();
  const missing = [...files].filter(([url]) => !held.has(url));
  await Promise.all(
    missing.map(async ([url, file]) => cache.put(url, await checkedFile(url, file))),
  );
  if (page) await cache.put(folder, page);
}

/** @param {string} url */
const cached = (url) => caches.match(url, { cacheName });

async function install() {
  await fill();
  if (isLive(await cached(folder.href))) await worker.skipWaiting();
}

async function activate() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(prefix));
  await Promise.all(ours.map((name) => name === cacheName || caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} url
 */
async function respond(request, url) {
  const kept = await cached(url);
  if (kept && isLive(kept)) return fetch(request).catch(() => kept);
  return kept ?? fetch(request);
}

/**
 * What a page may ask. Pages of every earlier release say "switch".
 * @type {Record<string, () => Promise<unknown>>}
 */
const answers = {
  switch: () => worker.skipWaiting(),
  build: async () => BUILD.id,
  fill: () =>
    fill().then(
      () => true,
      () => false,
    ),
};

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(answers[event.data]?.().then((answer) => event.ports[0]?.postMessage(answer))),
);
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = (origin + pathname).replace(/\/index(\.html)?$/, "/");
  if (url === folder.href || files.has(url)) event.respondWith(respond(event.request, url));
});
