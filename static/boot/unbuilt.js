// Runs only in index.html as it is in the repository. The build puts hosted.js or single.js here.
addEventListener("DOMContentLoaded", () => {
  document.body.textContent =
    "This is Stormtable's source. Run “make run”, or “stormtable build DIR” for stormtable.html.";
});
