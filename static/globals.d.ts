/** Made by boot/early.js. boot/main.js adds what Python calls. */
declare var stormtable: {
  fail(cause: string, ...more: (string | Node)[]): void;
  provide(responses: Map<string, Promise<Response>>): void;
  keepDownloads?(): Promise<void>;
  isSingleFile?: boolean;
};

declare module "pyodide/pyodide.asm.mjs";
