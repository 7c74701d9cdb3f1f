// The hosted page's large files: Pyodide's WebAssembly, the standard library and our code.

/** @type {Map<string, Response>} By path, until the service worker has them. */
const copies = new Map();

/**
 * @param {Download} file
 * @param {RequestCache} cache
 */
async function request({ name, path }, cache) {
  // On a slow line, the form's styles should still come first.
  const response = await fetch(path, { cache, priority: "low" }).catch(() => null);
  if (!response) throw new Error(`${name} did not load. Check the connection.`);
  if (!response.ok) throw new Error(`the host did not send ${name} (${response.status}).`);
  if (navigator.serviceWorker?.controller === null) copies.set(path, response.clone());
  return response;
}

/**
 * @param {Download} file
 * @param {Response} response
 * @param {boolean} mayRetry
 * @returns {Promise<Blob>}
 */
async function checked(file, response, mayRetry = true) {
  const blob = await response.blob().catch(() => null);
  if (!blob) throw new Error(`${file.name} did not load. Check the connection.`);
  if (blob.size === file.size) return blob;
  // The browser may have kept the wrong answer from an earlier visit.
  if (mayRetry) return checked(file, await request(file, "reload"), false);
  throw new Error(`the host sent a wrong ${file.name}. An upload may be under way.`);
}

/**
 * Compiles it as it arrives. If that fails, the host has sent another type or another file.
 * @param {Download} file
 */
async function compiled(file) {
  const response = await request(file, "default");
  try {
    return await WebAssembly.compileStreaming(response);
  } catch {
    const unread = response.bodyUsed ? await request(file, "reload") : response;
    return WebAssembly.compile(await (await checked(file, unread)).arrayBuffer());
  }
}

/** @returns {Pick<typeof stormtable, "webAssembly" | "files">} */
export function download() {
  const [runtime, ...archives] = BUILD.downloads;
  const webAssembly = compiled(runtime);
  const named = archives.map(async (file) => [
    file.name,
    await checked(file, await request(file, "default")),
  ]);
  return { webAssembly, files: Promise.all(named).then(Object.fromEntries) };
}

/** Leaves the files where the service worker looks first, so that a first visit gets each once. */
export async function handOver() {
  await Promise.all([stormtable.webAssembly, stormtable.files]);
  const cache = await caches.open(`stormtable ${new URL(".", location.href).pathname} downloads`);
  for (const [path, copy] of copies) await cache.put(path, copy);
  copies.clear();
}
