// Bundles the script and the styles. In the folder given, `served` gets the files that a host
// serves as they are, and `texts` those that a build finishes or puts inside its page.
import path from "node:path";
import { build } from "esbuild";

const [served, texts] = ["served", "texts"].map((name) => path.join(process.argv[2], name));
const target = ["chrome112", "firefox121", "safari16.4"];

/** @type {import("esbuild").Plugin} */
const trimPyScript = {
  name: "leave out PyScript's plug-ins and Python sources",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\// }, ({ kind, importer, path: name }) => {
      const isOnDemand = kind === "dynamic-import" && /@pyscript|polyscript/.test(importer);
      // PyScript imports its error plug-in even when that is turned off.
      return isOnDemand && !name.endsWith("/error.js") ? { external: true } : undefined;
    });
    // It would write these to files at every start. in_pyodide.py ships them compiled.
    bundler.onLoad({ filter: /stdlib.pyscript\.js$/ }, () => ({ contents: "export default {};" }));
  },
};

/**
 * @param {string} outdir
 * @param {string[]} names
 * @param {import("esbuild").BuildOptions} options
 */
const bundle = (outdir, names, options) =>
  build({
    entryPoints: names.map((name) => `static/boot/${name}`),
    outdir,
    bundle: true,
    minify: true,
    target,
    assetNames: "[name]",
    ...options,
  });

await Promise.all([
  bundle(served, ["main.js"], {
    format: "esm",
    // Chromium then compiles it beside the download, and not on the main thread as it runs.
    banner: { js: "//# allFunctionsCalledOnLoad" },
    external: ["node:*", "ws"],
    plugins: [trimPyScript],
  }),
  bundle(served, ["../live/relay.js"], { format: "esm" }),
  bundle(served, ["styles.css"], { loader: { ".svg": "file", ".woff2": "file" } }),
  bundle(texts, ["styles.css"], { loader: { ".svg": "dataurl", ".woff2": "dataurl" } }),
  bundle(texts, ["hosted.js", "single.js", "early.js", "sw.js"], { format: "iife" }),
]);
