/** Made by the page's first script. boot/early.js and boot/main.js add to it. */
declare var stormtable: {
  /** Pyodide's, compiled. */
  webAssembly: Promise<WebAssembly.Module>;
  /** The archives of Python, by name. The single file also has its scripts here. */
  files: Promise<Record<string, Blob>>;
  /** Called once Python is ready, or never will be. */
  whenReady(): void;
  fail(cause: string, ...more: (string | Node)[]): void;
  died(): void;
};

type Download = { name: string; path: string; size: number };
type CachedFile = { path: string; sha256: string; type: string };

/** From builder/hosted.py. The page gets `downloads`, and the service worker `files`. */
declare const BUILD: { id: string; downloads: Download[]; files: CachedFile[] };

declare module "pyodide/pyodide.asm.mjs";
