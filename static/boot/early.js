// Runs before Python, and when Python cannot: shows the linked form, marks what is typed
// meanwhile, and says why the page does not start. The build puts it inline.
(() => {
  const root = document.documentElement;
  /** @param {string} selector */
  const all = (selector) =>
    /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
  const isReady = () => root.hasAttribute("data-ready");
  const [failure] = all("#failure");

  // A copy made by the browser's "Save page" holds the state of the page that it was made from.
  root.removeAttribute("data-ready");
  failure.hidden = all("#update")[0].hidden = true;
  for (const region of all("[data-painted]")) region.replaceChildren();
  for (const element of all("[data-off]")) element.removeAttribute("data-off");

  function showLinkedView() {
    if (isReady()) return;
    const names = [...all("[data-view]")].map((section) => section.dataset.view);
    const asked = location.hash.slice(1).split("?")[0].toLowerCase();
    const flags = ["d20", `view-${names.includes(asked) ? asked : "roll"}`];
    for (const element of all("[data-when]")) {
      element.toggleAttribute("data-on", flags.includes(element.dataset.when ?? ""));
    }
  }

  /** @type {typeof stormtable.fail} */
  function fail(cause, ...more) {
    if (isReady() || !failure.hidden) return;
    const text = document.createElement("p");
    text.setAttribute("role", "alert");
    text.append(`Stormtable cannot start: ${cause} `, ...more);
    failure.replaceChildren(text);
    failure.hidden = false;
    root.setAttribute("data-failed", "");
  }

  // Answers these requests from what is already on its way, or inside the single file.
  /** @type {typeof stormtable.provide} */
  function provide(responses) {
    const fetchFromNetwork = globalThis.fetch.bind(globalThis);
    globalThis.fetch = (request, ...rest) => {
      const name = String(request instanceof Request ? request.url : request)
        .split("/")
        .pop();
      const response = responses.get(name ?? "");
      responses.delete(name ?? "");
      return response ?? fetchFromNetwork(request, ...rest);
    };
  }

  globalThis.stormtable = { fail, provide };
  root.removeAttribute("data-failed");
  root.dataset.copy = location.protocol === "file:" ? "saved" : "hosted";
  showLinkedView();
  addEventListener("hashchange", showLinkedView);
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("input", ({ target }) => {
    if (!isReady() && target instanceof Element) target.setAttribute("data-typed", "");
  });

  // The bars are fixed, and the page leaves as much room as they take.
  const bars = new ResizeObserver((changes) => {
    for (const {
      target: bar,
      borderBoxSize: [{ blockSize }],
    } of changes) {
      const view = bar.closest("[data-view]")?.getAttribute("data-when");
      const [name, users] = view
        ? ["--tray", `[data-when="${view}"]`]
        : ["--top", "html, body, aside"];
      if (blockSize)
        for (const { style } of all(users)) style.setProperty(name, `${Math.round(blockSize)}px`);
    }
  });
  for (const bar of all(".top, .tray")) bars.observe(bar);

  const RELOAD = "Check the connection and reload. Your tables are safe.";
  addEventListener("unhandledrejection", (event) =>
    fail(`${event.reason?.message ?? event.reason}.`, RELOAD),
  );
  addEventListener(
    "error",
    ({ target, message }) => {
      if (target instanceof HTMLScriptElement) fail("a script did not load.", RELOAD);
      else if (message && !message.includes("ResizeObserver"))
        fail(`${message}.`, "It needs Chrome 112, Firefox 113 or Safari 16.4, or newer.");
    },
    true,
  );
  setTimeout(
    () => fail("it is taking more than a minute to load.", "It will keep trying."),
    60_000,
  );

  if (typeof WebAssembly !== "object") {
    fail("WebAssembly is turned off in this browser.", "Lockdown mode does that, for one.");
  } else {
    // Pyodide only logs this failure, and then waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...parts) => {
      const instance = instantiate(...parts);
      instance.catch((error) =>
        fail(`the Python runtime did not load (${error.message}).`, RELOAD),
      );
      return instance;
    };
  }
})();
