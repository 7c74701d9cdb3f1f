// The tab's address and title follow the page by one frame. Changing either wakes the browser's
// other processes, which would hold up the answer to a tap.
let due = {};

function catchUp() {
  const { title, fragment, from } = due;
  due = {};
  if (title) document.title = title;
  // If the user has gone elsewhere meanwhile, that stands.
  if (fragment && fragment !== from && from === location.hash) history.pushState(null, "", fragment);
}

function soon(changes) {
  Object.assign(due, changes);
  requestAnimationFrame(() => setTimeout(catchUp));
}

addEventListener("click", catchUp, true); // A link must find the address up to date.

export const go = (fragment) => soon({ fragment, from: location.hash });
export const entitle = (title) => soon({ title });
