// Starts the large downloads of the hosted page, and the compiling of Pyodide, before anything else.
// Later it hands them to the service worker's cache, so that they are fetched only once.
// The build puts it inline, and fills in BUILD: `preload` has each file's name and path.
(() => {
  const BUILD = { id: "", preload: {} };
  // This runs in the head. The body and early.js come later, and the modules after them.
  const parsed = new Promise((resolve) =>
    document.addEventListener("readystatechange", resolve, { once: true }),
  );
  const singleFile = () => /** @type {HTMLAnchorElement} */ (document.getElementById("save-copy"));

  function leadToSingleFile() {
    const link = Object.assign(document.createElement("a"), { href: singleFile().href });
    link.textContent = "stormtable.html";
    if (BUILD.id) {
      stormtable.fail(
        "this page needs a web server. From disk, open the single file",
        link,
        " instead.",
      );
    } else {
      stormtable.fail(
        "this is the source. Run “make run”, or “stormtable build DIR” for",
        link,
        ".",
      );
    }
  }
  if (location.protocol === "file:" || !BUILD.id) return void parsed.then(leadToSingleFile);

  const folder = new URL(".", location.href);
  const needsCaching = globalThis.caches && !navigator.serviceWorker?.controller;
  const copies = new Map();

  /**
   * @param {string} name
   * @param {string | number} why
   * @returns {Promise<never>}
   */
  function refuse(name, why) {
    parsed.then(() =>
      stormtable.fail(`${name} did not load (${why}).`, "Check the connection and reload."),
    );
    return new Promise(() => {});
  }

  // An archive comes gzipped from the host, and already unpacked from the cache that we fill.
  /**
   * @param {string} name
   * @param {Response} response
   */
  async function unpacked(name, response) {
    const bytes = await response.arrayBuffer().catch(() => refuse(name, "cut short"));
    const isZip = new TextDecoder().decode(bytes.slice(0, 2)) === "PK";
    if (isZip) return new Response(bytes);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(
      await new Response(stream).arrayBuffer().catch(() => refuse(name, "damaged")),
    );
  }

  /**
   * @param {string} name
   * @param {string} path
   */
  async function download(name, path) {
    // On a slow line, the form's styles should still come first.
    const sent = await fetch(path, { priority: "low" }).catch(() => refuse(name, "no connection"));
    if (!sent.ok) return refuse(name, sent.status);
    const response = path.endsWith(".packed") ? await unpacked(name, sent) : sent;
    if (needsCaching) copies.set(path, response.clone());
    const type = "application/wasm";
    const mislabelled = name.endsWith(".wasm") && response.headers.get("Content-Type") !== type;
    return mislabelled
      ? new Response(response.body, { headers: { "Content-Type": type } })
      : response;
  }

  const downloads = new Map(
    Object.entries(BUILD.preload).map(([name, path]) => [name, download(name, path)]),
  );
  if (globalThis.WebAssembly) {
    const compiled = WebAssembly.compileStreaming(
      /** @type {Promise<Response>} */ (downloads.get("pyodide.asm.wasm")),
    );
    compiled.catch(() => {}); // It is reported when Pyodide asks for the result.
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
  }

  parsed.then(() => {
    // As a whole address, the link still works in a copy that "Save page" makes.
    singleFile().setAttribute("href", singleFile().href);
    stormtable.provide(downloads);
    // Called once the page is ready, so that writing them does not slow its start.
    stormtable.keepDownloads = async () => {
      if (!copies.size) return;
      const cache = await caches.open(`stormtable ${folder.pathname} ${BUILD.id}`);
      for (const [path, copy] of copies) await cache.put(path, copy);
      copies.clear();
    };
  });
})();
