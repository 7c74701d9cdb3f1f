// Starts the large downloads of the hosted page at once, and hands them to the service worker's
// cache, so that they are fetched only once. The build puts it inline, and fills in BUILD.
(() => {
  const BUILD = { id: "", preload: [] };
  const singleFile = document.getElementById("save-copy");

  if (location.protocol === "file:" || !BUILD.id) {
    const link = Object.assign(document.createElement("a"), { href: singleFile.href });
    link.textContent = "stormtable.html";
    if (BUILD.id) {
      stormtable.fail("this page needs a web server. From disk, open the single file", link, " instead.");
    } else {
      stormtable.fail("this is the source. Run “make run”, or “stormtable build DIR” for", link, ".");
    }
    return;
  }
  // As a whole address, the link still works in a copy that "Save page" makes.
  singleFile.setAttribute("href", singleFile.href);

  const folder = new URL(".", location.href);
  const needsCaching = globalThis.caches && !navigator.serviceWorker?.controller;
  const copies = new Map();

  function refuse(name, why) {
    stormtable.fail(`${name} did not load (${why}).`, "Check the connection and reload.");
    return new Promise(() => {});
  }

  async function download(path) {
    const name = path.split("/").pop();
    const response = await fetch(path).catch(() => ({ status: "no connection" }));
    if (!response.ok) return refuse(name, response.status);
    if (needsCaching) copies.set(path, response.clone());
    if (name.endsWith(".packed")) {
      const bytes = new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
      return new Response(await bytes.catch(() => refuse(name, "damaged")));
    }
    const type = "application/wasm";
    const mislabelled = name.endsWith(".wasm") && response.headers.get("Content-Type") !== type;
    return mislabelled ? new Response(response.body, { headers: { "Content-Type": type } }) : response;
  }

  const nameOf = (path) => path.split("/").pop().replace(/\.packed$/, "");
  stormtable.provide(new Map(BUILD.preload.map((path) => [nameOf(path), download(path)])));
  // Called once the page is ready, so that writing them does not slow its start.
  stormtable.keepDownloads = async () => {
    const cache = copies.size && (await caches.open(`stormtable ${folder.pathname} ${BUILD.id}`));
    for (const [path, copy] of copies) await cache.put(path, copy);
    copies.clear();
  };
})();
