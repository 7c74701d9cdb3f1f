// Joins the page's modules into one script and its styles into one sheet, in the folder given.
import path from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2];
const target = ["chrome112", "firefox121", "safari16.4"];

/** @type {import("esbuild").Plugin} */
const leaveOutPlugIns = {
  name: "leave out PyScript's plug-ins",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\// }, ({ kind, importer, path: name }) => {
      const isOnDemand = kind === "dynamic-import" && importer.includes("@pyscript");
      // PyScript imports its error plug-in even when that is turned off.
      return isOnDemand && !name.startsWith("./error-") ? { external: true } : undefined;
    });
  },
};

/**
 * @param {string} name
 * @param {"file" | "dataurl"} loader
 */
const styles = (name, loader) =>
  build({
    entryPoints: ["static/styles/index.css"],
    outfile: path.join(outdir, name),
    bundle: true,
    minifyWhitespace: true,
    target,
    assetNames: "[name]",
    loader: { ".svg": loader, ".woff2": loader },
  });

await Promise.all([
  build({
    entryPoints: ["static/boot/main.js"],
    outdir,
    bundle: true,
    minify: true,
    target,
    format: "esm",
    external: ["node:*", "ws"],
    plugins: [leaveOutPlugIns],
  }),
  styles("styles.css", "file"),
  styles("self-contained.css", "dataurl"),
]);
