// The hosted page's large files: Pyodide's WebAssembly, the standard library and our code.

/**
 * @param {Download} file
 * @param {RequestCache} cache
 * @returns {Promise<Blob>}
 */
async function fetched(file, cache = "default") {
  const { name, path, size, type } = file;
  // On a slow line, the form's styles should still come first.
  const response = await fetch(path, { cache, priority: "low" }).catch(() => null);
  const blob = await response?.blob().catch(() => null);
  if (!response || !blob) throw new Error(`${name} did not load. Check the connection.`);
  if (!response.ok) throw new Error(`the host did not send ${name} (${response.status}).`);
  if (blob.size === size) return blob.slice(0, size, type); // Whatever type the host gave it.
  // The browser may have kept the wrong answer from an earlier visit.
  if (cache === "default") return fetched(file, "reload");
  throw new Error(`the host sent a wrong ${name}. An upload may be under way.`);
}

/** @returns {typeof stormtable.files} */
export async function download() {
  const named = BUILD.downloads.map(async (file) => [file.name, await fetched(file)]);
  return Object.fromEntries(await Promise.all(named));
}

/** Leaves the files where the service worker looks first, so that a first visit gets each once. */
export async function handOver() {
  const files = await stormtable.files;
  const cache = await caches.open(`stormtable ${new URL(".", location.href).pathname} downloads`);
  for (const { name, path } of BUILD.downloads) await cache.put(path, new Response(files[name]));
}
