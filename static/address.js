// The tab's address and title follow the page by a moment. Changing either keeps the browser's
// other processes busy, which would hold up the answer to a tap on its way to the screen.
const LATER_MS = 120;
let due = {};

export function catchUp() {
  const { title, fragment, from } = due;
  due = {};
  if (title) document.title = title;
  // If the user has gone elsewhere meanwhile, that stands.
  if (fragment && fragment !== from && from === location.hash) history.pushState(null, "", fragment);
}

function soon(changes) {
  Object.assign(due, changes);
  requestAnimationFrame(() => setTimeout(catchUp, LATER_MS));
}

addEventListener("click", catchUp, true); // A link must find the address up to date.

export const go = (fragment) => soon({ fragment, from: location.hash });
export const entitle = (title) => soon({ title });
