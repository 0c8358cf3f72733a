// Playing by keyboard or remote: the focus is on the main button, arrows move it, and Esc or Back closes a sheet.

const FOCUSABLE = TAPPABLE + ", input:not([type=hidden]), select, textarea";
const ARROWS = { 37: [-1, 0], 38: [0, -1], 39: [1, 0], 40: [0, 1] };
const BACK = [27, 461, 10009]; // Esc, and Back on LG's and Samsung's remotes

/** Whatever covers the page, or else the page. */
const reach = () => document.querySelector(".cover[open] > div") || document;
const isFixing = () => root.classList.contains("fixing");

const USABLE = ":not([aria-disabled])";
const MAIN = ["nav [data-main]" + USABLE, "[data-main]" + USABLE, ".buttons button" + USABLE, "[data-main]", "[data-press=pause]", "#sound"];
let given = null; // the focus, as long as nobody has moved it

function focusMain() {
  const wanted = (isFixing() ? [".fix" + USABLE, "[data-fixing]"] : MAIN).concat(FOCUSABLE);
  given = wanted.map((each) => all(each, reach()).find(isShown)).find(Boolean);
  if (!given) return;
  given.focus({ preventScroll: true });
  underKey = given;
}

/** After a redraw. Somebody who is typing, or is busy elsewhere on a long page, is left alone. */
function keepFocus(isNewScreen) {
  const at = document.activeElement;
  const isLost = !at || at === document.body || !isShown(at);
  const isBusy = !isLost && (at.matches("input, select, .cover[open] *") || (at.closest("#live details, #live .links") && !at.closest(".top")));
  const isLateShout = live.querySelector(".on-buzzer") && !isLost; // so a late key cannot land on Dispute
  const isStandIn = at === given && !at.matches("[data-main]" + USABLE + ", .cell" + USABLE);
  if (isLost || ((isNewScreen || isStandIn) && !isBusy && !isLateShout)) focusMain();
}

function setFixing(isOn) {
  if (isOn === isFixing()) return;
  root.classList.toggle("fixing", isOn);
  fit();
  focusMain();
}

function closeSheets() {
  const open = document.querySelector(".cover[open]") || document.activeElement.closest("details[open]");
  const wasOpen = Boolean(open) || isFixing();
  setFixing(false);
  if (open) {
    open.open = false;
    if (open.matches(".cover")) focusMain();
    else open.querySelector("summary").focus();
  }
  return wasOpen;
}

/** To the nearest control in that direction, where being out of line counts against it. */
function moveFocus(across, along) {
  const from = edgesOf(document.activeElement);
  const cost = (element) => {
    const to = edgesOf(element);
    const gaps = [Math.max(0, to.left - from.right, from.left - to.right), Math.max(0, to.top - from.bottom, from.top - to.bottom)];
    const isBeyond = across ? across * ((across > 0 ? to.left : to.right) - from.x) > 0 : along * ((along > 0 ? to.top : to.bottom) - from.y) > 0;
    const offCentre = Math.abs(across ? to.y - from.y : to.x - from.x) / 100;
    return isBeyond ? gaps[across ? 0 : 1] + (across ? 3 * gaps[1] : gaps[0] / 100) + offCentre : Infinity;
  };
  const others = all(isFixing() ? ".fix, [data-fixing]" : FOCUSABLE, reach()).filter((each) => isShown(each) && cost(each) < Infinity);
  const next = others.sort((one, other) => cost(one) - cost(other))[0];
  if (next) next.focus();
  return Boolean(next);
}

function takeKeys() {
  document.addEventListener("keydown", (event) => {
    const arrow = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) && ARROWS[event.keyCode];
    const at = event.target;
    const usesArrow = arrow && at.matches(arrow[0] ? "textarea, input:not([type=checkbox]), [tabindex]" : "textarea, select");
    if (BACK.indexOf(event.keyCode) >= 0 ? closeSheets() : arrow && !usesArrow && at !== document.body && moveFocus(arrow[0], arrow[1])) {
      event.preventDefault();
    }
  });
  document.addEventListener("toggle", (event) => {
    fit();
    if (event.target.matches(".cover[open]")) focusMain();
  }, true);
}
