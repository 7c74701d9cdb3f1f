// The interpreter that PyScript runs: Pyodide, with our trimmed standard library, our code, and no
// list of packages, since we load none.
import { loadPyodide as load } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

export { version } from "pyodide";

/**
 * Pyodide has no setting for WebAssembly that is compiled already. This answers its one request.
 * @param {Promise<WebAssembly.Module>} compiled
 */
function supply(compiled) {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    Object.assign(WebAssembly, { instantiateStreaming });
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
}

async function start() {
  // Given this, Pyodide runs Python on stacks of its own, which we have no use for. Chromium's
  // memory sampler can read past the end of such a stack, and that crashes the tab.
  Reflect.deleteProperty(WebAssembly, "Suspending");

  const files = await stormtable.files;
  supply(stormtable.webAssembly);
  const code = files["stormtable.zip"].arrayBuffer();
  const library = URL.createObjectURL(files["python_stdlib.zip"]);
  const pyodide = await load({
    createPyodideModule,
    indexURL: `${library}#`, // Where Pyodide asks for its WebAssembly. The answer goes unread.
    stdLibURL: library,
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  URL.revokeObjectURL(library);
  pyodide.FS.writeFile("/stormtable.zip", new Uint8Array(await code));
  // @ts-expect-error: Pyodide has no public way to hear of its own death.
  pyodide._api.on_fatal = stormtable.died;
  return pyodide;
}

// It starts as soon as it is imported, while PyScript is still getting ready to ask for it.
const started = start();
export const loadPyodide = () => started;
