// Starts the single file: unpacks the files that it carries, and has every import and fetch of
// them answered from memory. The build puts it inline, in place of preload.js.
(async () => {
  /** @type {Record<string, string>} */
  const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };
  /** @type {Record<string, string>} */
  const imports = {};
  const responses = new Map();

  /** @param {Element} carrier */
  async function unpack(carrier) {
    const [file, textContent] = [carrier.getAttribute("data-file") ?? "", carrier.textContent];
    const packed = Uint8Array.fromBase64?.(textContent) ?? decode(atob(textContent));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = await new Response(stream).arrayBuffer();
    const type = TYPES[file.split(".").pop() ?? ""] ?? "application/octet-stream";
    if (type === TYPES.js)
      imports[`app://single/${file}`] = URL.createObjectURL(new Blob([bytes], { type }));
    responses.set(
      file,
      Promise.resolve(new Response(bytes, { headers: { "Content-Type": type } })),
    );
  }

  /** @param {string} binary */
  function decode(binary) {
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  }

  await Promise.all([...document.querySelectorAll("script[data-file]")].map(unpack));
  stormtable.provide(responses);
  stormtable.isSingleFile = true;
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.textContent = JSON.stringify({ imports });
  document.head.appendChild(map).remove(); // Or "Save page" would keep addresses that have died.
  await import(imports["app://single/main.js"]);
})();
