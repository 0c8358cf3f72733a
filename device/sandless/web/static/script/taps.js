// A tap means what its screen showed. Every button and link on every page comes through here first.
// This judges the finger, by times alone, since iOS does not count clicks. The box judges the screen.

const TAPPABLE = "button, a, summary, input[type=checkbox]";
const DOUBLE_TAP = 330; // ms; a second tap on one button, any sooner, is the same tap
const STILL_TAPPING = 600; // ms between taps, within which a finger has not noticed that its button has gone
const NOTICES_BY = 3000; // ms, however fast it taps
const REACTION = 300; // ms for which a button that has been replaced is still the one that was meant
const KEY_DELAY = 1100; // ms; a held key has begun to repeat by then
const JUST_APPEARED = "That button had only just appeared there, so it did nothing.";

const lastTap = storage("sessionStorage", "tap"); // the second of two taps may land on the next page
let run = lastTap.read(); // of taps in one place: what was there, its edges, and when it was last hit and tapped
let underKey = null; // the button that was last pressed, or that the page has since moved the focus to
let layouts = []; // where the buttons were before each recent redraw
let down = { time: 0, moment: null }; // when the finger or key last went down, and what the page showed then

const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const nameOf = (button) => identity(button) + (button.dataset.press || button.dataset.do ? "" : button.textContent);
const holds = (box, point) =>
  box.left <= point.x && point.x <= box.right && box.top <= point.y && point.y <= box.bottom;

function edgesOf(element) {
  const box = element.getBoundingClientRect();
  const centre = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  return Object.assign(centre, { left: box.left, right: box.right, top: box.top, bottom: box.bottom });
}

function noteLayout() {
  const time = Date.now();
  const buttons = all(TAPPABLE).filter(isShown).map((each) => ({ name: nameOf(each), edges: edgesOf(each) }));
  layouts = layouts.filter((each) => each.time > time - 2 * STILL_TAPPING).concat({ time, buttons, top: window.pageYOffset });
}

function hasJustReplacedAnother(button, point) {
  return layouts.some((layout) => {
    const there = layout.buttons.filter((each) => holds(each.edges, point));
    const isRecent = Math.abs(layout.time - down.time) < REACTION && layout.top === window.pageYOffset;
    return isRecent && there.length > 0 && !there.some((each) => each.name === nameOf(button));
  });
}

/** Why the tap must not count, if it must not. */
function judge(event, button) {
  const time = timeOf(event);
  const point = event.detail ? { x: event.clientX, y: event.clientY } : null; // a key's click has no detail
  const what = nameOf(button) + location.pathname + (live ? live.dataset.screen : "");
  const isThere = run && (point ? run.edges && holds(run.edges, point) : !run.edges && button === underKey);
  const gap = isThere ? Math.abs(time - run.tapped) : Infinity;
  let why = null;
  if (gap < DOUBLE_TAP && what === run.what) why = "That was a double tap, so it counts once.";
  else if (gap < STILL_TAPPING && what !== run.what && time < run.hit + NOTICES_BY) why = JUST_APPEARED;
  else if (point && hasJustReplacedAnother(button, point)) why = JUST_APPEARED;
  if (why && gap < STILL_TAPPING && !isGrey(button)) run.tapped = time;
  else run = { what, edges: point && edgesOf(button), tapped: time, hit: time };
  if (!why) layouts = []; // whatever moves next, this tap has moved
  underKey = button;
  lastTap.write(run);
  return why;
}

const isWanted = (element) => !element.dataset.confirm || confirm(element.dataset.confirm);

function guardTaps() {
  const stop = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const noteDown = (event) => (down = { time: timeOf(event), moment: live && live.dataset.moment });
  const goingDown = window.PointerEvent ? "pointerdown" : "ontouchstart" in window ? "touchstart" : "mousedown";
  document.addEventListener(goingDown, noteDown, { capture: true, passive: true });

  let heldSince = null; // some remotes repeat a key without saying so
  document.addEventListener("keyup", () => (heldSince = null), true);
  document.addEventListener("keydown", (event) => {
    const types = event.target.matches(event.keyCode === 13 ? "textarea" : "textarea, input");
    if ((event.keyCode !== 13 && event.keyCode !== 32) || types) return;
    if (event.repeat || (heldSince !== null && event.timeStamp < heldSince + KEY_DELAY)) stop(event);
    else noteDown(event);
    heldSince = event.timeStamp;
  }, true);

  document.addEventListener("input", (event) => {
    if (event.target.type !== "checkbox") run = null; // whoever has typed or chosen something means the next tap
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest(TAPPABLE);
    if (!button) return;
    const why = judge(event, button);
    if (isGrey(button)) {
      say(button.title);
      if (!(button.dataset.press && button.closest(".on-buzzer"))) stop(event); // which waits for hands to settle
    } else if (why) {
      if (said.hidden) say(why); // what the first tap brought matters more
      stop(event);
    } else if (!isWanted(button)) stop(event);
  }, true);

  let isLeaving = false; // a form has been sent, and its answer is on the way
  window.addEventListener("pageshow", () => (isLeaving = false));
  document.addEventListener("submit", (event) => {
    if (isLeaving) say("That has been sent. The box is working on it.");
    if (isLeaving || !isWanted(event.target)) stop(event);
    else isLeaving = event.target.method === "post";
  }, true);
}
