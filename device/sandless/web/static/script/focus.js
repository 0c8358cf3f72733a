// Playing by keyboard or remote: the focus is on the main button, arrows move it, and Esc or Back closes a sheet.

const FOCUSABLE = TAPPABLE + ", input:not([type=hidden]), select, textarea";
const ARROWS = { 37: "left", 38: "up", 39: "right", 40: "down" };
const BACK = [27, 461, 10009]; // Esc, and Back on LG's and Samsung's remotes

/** Whatever covers the page, or else the page. */
const reach = () => document.querySelector(".cover[open] > div") || document;
const isSideways = (arrow) => arrow === "left" || arrow === "right";
const isFixing = () => root.classList.contains("fixing");

const USABLE = ":not([aria-disabled])";
const MAIN = [ // in order of preference
  "nav [data-main]" + USABLE,
  "[data-main]" + USABLE,
  ".buttons button" + USABLE,
  "[data-main]",
  "[data-press=pause]",
  "#sound",
];
const BUSY = "input, select, .cover[open] *, .sheet details *, .sheet .links *";
let given = null; // the focus, as long as nobody has moved it

function focusMain() {
  const fallbacks = [".more .back", FOCUSABLE]; // More begins with a field, which would raise a keyboard
  const wanted = (isFixing() ? [".fix" + USABLE, "[data-fixing]"] : MAIN).concat(fallbacks);
  given = wanted.map((each) => all(each, reach()).find(isShown)).find(Boolean);
  if (!given) return;
  given.focus({ preventScroll: true });
  underKey = given;
}

/** The folds round the focus, from the innermost. */
const foldsInUse = () => all("details:not(.cover)", live).filter((fold) => fold.contains(document.activeElement)).reverse();

/** If a redraw has taken the focused control out of its fold, the next key must not land on the game's main button. */
function stayIn(folds) {
  const fold = folds.find((each) => live.contains(each));
  if (fold && document.activeElement === document.body) fold.querySelector("summary").focus({ preventScroll: true });
}

/** After a redraw. Somebody who is typing, or is busy elsewhere on a long page, is left alone. */
function keepFocus(isNewScreen) {
  const at = document.activeElement;
  const isLost = !at || at === document.body || !isShown(at);
  const isBusy = !isLost && at.matches(BUSY);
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

/** How far it is from one control to another by this arrow. Sideways, being out of line counts heavily against it. */
function distance(from, to, arrow) {
  const across = Math.max(0, to.left - from.right, from.left - to.right);
  const along = Math.max(0, to.top - from.bottom, from.top - to.bottom);
  const offCentre = (Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) / 100; // which only breaks ties
  const isThatWay = { left: to.right < from.x, right: to.left > from.x, up: to.bottom < from.y, down: to.top > from.y };
  if (!isThatWay[arrow]) return Infinity;
  return offCentre + (isSideways(arrow) ? across + 3 * along : along);
}

/** Says whether there was anywhere to go. */
function moveFocus(arrow) {
  const at = document.activeElement;
  const keepsArrow = isSideways(arrow) ? "textarea, input:not([type=checkbox]), [tabindex]" : "textarea, select";
  if (at === document.body || at.matches(keepsArrow)) return false;
  const cost = (element) => distance(edgesOf(at), edgesOf(element), arrow);
  const others = all(isFixing() ? ".fix, [data-fixing]" : FOCUSABLE, reach()).filter(isShown);
  const next = others.filter((each) => cost(each) < Infinity).sort((one, other) => cost(one) - cost(other))[0];
  if (next) next.focus();
  return Boolean(next);
}

function takeKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const arrow = ARROWS[event.keyCode];
    if (arrow ? moveFocus(arrow) : BACK.indexOf(event.keyCode) >= 0 && closeSheets()) event.preventDefault();
  });
  document.addEventListener("toggle", (event) => {
    fit();
    if (event.target.matches(".cover[open]") && !document.activeElement.matches(".cover[open] input")) focusMain();
  }, true);
}
