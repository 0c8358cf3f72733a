// What every page has. The files of this folder are served as one classic script, in old syntax, since a TV's
// browser may be as old as Chrome 53.

const root = document.documentElement;
const live = document.getElementById("live"); // the part that follows the game, on the pages that have one
const all = (selector, within) => Array.from((within || document).querySelectorAll(selector));
const isGrey = (button) => button.getAttribute("aria-disabled") === "true";
const isShown = (element) =>
  element.getClientRects().length > 0 &&
  getComputedStyle(element).visibility !== "hidden" &&
  !(element.nodeName === "SUMMARY" ? element.parentNode.parentNode : element).closest("details:not([open])");

/** With its `getItem` and `setItem` made safe, since a private window may refuse both. */
function storage(name, key) {
  return {
    read() {
      try {
        return JSON.parse(window[name].getItem(key));
      } catch (refused) {
        return null;
      }
    },
    write(value) {
      try {
        window[name].setItem(key, JSON.stringify(value));
      } catch (refused) {
        // It lasts as long as the page.
      }
    },
  };
}

const spoken = document.getElementById("spoken");

/** For a screen reader. A new line is read even if its words are the last one's. */
function speak(text) {
  spoken.appendChild(document.createElement("p")).textContent = text;
  while (spoken.children.length > 3) spoken.firstChild.remove();
}

const said = document.getElementById("said");
let saying;
let saidAt = 0;

function say(text) {
  said.textContent = text;
  said.hidden = false;
  saidAt = Date.now();
  speak(text);
  clearTimeout(saying);
  saying = setTimeout(() => (said.hidden = true), 1000 + 60 * text.length);
}
