// "Save for offline use": downloads the single file.
import { closest } from "../page/dom.js";
import { download } from "../page/index.js";

/** @param {string} home */
const meta = (home) => `<meta name="stormtable-home" content="${home.replaceAll("&", "&amp;")}">`;

/**
 * The copy is told where it came from, so that the links made in it lead back here.
 * @param {Event} event
 */
export async function saveCopy(event) {
  const link = closest(event, "#save-copy");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  const page = await fetch(link.href, { cache: "no-cache" })
    .then((response) => response.text())
    .catch(() => "");
  // A host may answer with a page of its own, or with the part of the file that it has so far.
  const isWhole = page.includes('data-file="') && page.includes("</html>");
  link.textContent = isWhole ? "Save for offline use" : "That did not download. Try again";
  if (!isWhole) return;
  const home = meta(location.origin + location.pathname);
  download(
    "stormtable.html",
    page.replace(meta(""), () => home),
  );
}
