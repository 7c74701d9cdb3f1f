// What accessibility.py asks of each state of the page. Each check gives a list of faults.
(() => {
  const axe = /** @type {typeof import("axe-core")} */ (Reflect.get(window, "axe"));
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {string} selector */
  const shown = (selector) => all(selector).filter((each) => each.checkVisibility());
  /** @param {Element} element */
  const named = (element) => element.outerHTML.slice(0, 90);
  const CONTROLS = "a, button, input, select, textarea, summary";

  // axe cannot judge text that has a picture behind it, so it sees the page without the skylines.
  const plain = new CSSStyleSheet();
  plain.replaceSync("[data-accent]::after { content: none !important; }");

  /**
   * axe spends most of its time on walking the views that are not on show, so they are taken out.
   * @param {string[]} runOnly Tags, or rules.
   */
  async function violations(runOnly) {
    const away = all("[data-view]:not([data-on])").map((view) => ({ view, mark: new Comment() }));
    for (const { view, mark } of away) view.replaceWith(mark);
    document.adoptedStyleSheets = [plain];
    const found = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    document.adoptedStyleSheets = [];
    for (const { view, mark } of away) mark.replaceWith(view);
    return found.violations.map(
      ({ id, nodes: [at] }) => `${id}: ${at.target} ${at.failureSummary}`,
    );
  }

  const smallTargets = () =>
    shown(CONTROLS)
      .map((control) => (control.matches("[type=checkbox]") && control.closest("label")) || control)
      .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
      .map((target) => `small: ${named(target)}`);

  const sideways = () =>
    document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];

  /** @param {DOMRect} a @param {DOMRect} b */
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  /** Judged from the top of the page, since the page scrolls under the top bar. */
  function coveredByAMessage() {
    scrollTo(0, 0);
    const boxes = shown("[data-says] .toast p").map((message) => message.getBoundingClientRect());
    return shown(`${CONTROLS}, .warning, .notice, .alert`)
      .filter((each) => boxes.some((box) => overlap(box, each.getBoundingClientRect())))
      .map((each) => `under a message: ${named(each)}`);
  }

  /**
   * Whether the text lies outside of a box that cuts it off, or of its button.
   * @param {DOMRect} text
   * @param {Element | null} box
   * @returns {boolean}
   */
  function isClipped(text, box) {
    if (!box) return false;
    const { overflowX, overflowY } = getComputedStyle(box);
    if (overflowX === "auto") return false;
    const { left, right, bottom } = box.getBoundingClientRect();
    const isCutAtASide = text.left < left - 1 || text.right > right + 1;
    if ((overflowX === "hidden" || box.matches("button")) && isCutAtASide) return true;
    if (overflowY === "hidden" && (text.top + text.bottom) / 2 > bottom) return true;
    return overflowY !== "auto" && isClipped(text, box.parentElement);
  }

  function brokenWords() {
    const [texts, range] = [document.createTreeWalker(document.body, 4), new Range()];
    const faults = new Set();
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const parent = /** @type {HTMLElement} */ (text.parentElement);
      if (!parent.checkVisibility() || parent.closest(".sr, pre, svg, textarea")) continue;
      for (const { 0: word, index } of (text.textContent ?? "").matchAll(/[\p{L}\d]+/gu)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const lines = [...range.getClientRects()];
        const fault =
          lines.length > 1 ? "broken" : lines[0] && isClipped(lines[0], parent) && "clipped";
        if (fault && text.textContent?.[index - 1] !== "\u00ad") {
          faults.add(`${fault}: “${word}” in ${named(parent)}`);
        }
      }
    }
    return [...faults];
  }

  /** @param {boolean} open */
  function openPanels(open) {
    for (const panel of all("details")) panel.toggleAttribute("open", open);
  }

  const checks = { violations, smallTargets, sideways, coveredByAMessage, brokenWords, openPanels };
  Object.assign(window, { checks });
})();
