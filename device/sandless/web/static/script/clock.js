// The countdown. The box sends the time left, since this device's own clock may be wrong.

const URGENT = 5; // seconds
const TICK = 100; // ms between steps of the ring

let clock = null;
let ticking;

const timeLeft = () => (clock ? Math.max(0, clock.left - (clock.runs ? performance.now() - clock.heard : 0)) : 0);

function setClock(sent) {
  clock = sent && Object.assign(sent, { heard: performance.now() });
}

/** With no word from the box, nobody knows that it is still running. */
function stopClock() {
  if (clock) setClock({ left: timeLeft(), lasts: clock.lasts, runs: false });
  tick();
}

function tick() {
  clearTimeout(ticking);
  const left = timeLeft();
  const seconds = Math.ceil(left / 1000);
  const text = seconds < 100 ? String(seconds) : Math.floor(seconds / 60) + ":" + ("0" + (seconds % 60)).slice(-2);
  all("[data-seconds]").forEach((figure) => {
    if (clock && figure.textContent !== text) figure.textContent = text;
    figure.classList.toggle("long", text.length > 2);
  });
  all("[data-sand]").forEach((ring) => (ring.style.strokeDashoffset = clock ? 101 * (1 - left / clock.lasts) : 0));
  root.classList.toggle("urgent", Boolean(clock && clock.runs && seconds <= URGENT));
  if (clock && clock.runs && left) ticking = setTimeout(tick, (left % TICK) + 1);
}
