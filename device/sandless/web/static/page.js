// Swaps in the HTML that the box sends, runs the countdown, and sends taps.
// It is a classic script in old syntax, since a TV's browser may be as old as Chrome 53.
(function () {
  "use strict";

  const SILENCE = 4000; // ms without a word from the box, which speaks every second
  const DISMISSED = 4000; // the code with which the box closes a socket for good
  const URGENT = 5; // seconds
  const TICK = 100; // ms between steps of the clock's ring

  const live = document.getElementById("live");
  const kind = live.dataset.kind;
  const all = (selector, within) => Array.from((within || live).querySelectorAll(selector));

  // The page

  /** What a node is. A button never turns into another, so a tap does what it said when the finger came down. */
  function identity(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const data = ["press", "do", "game", "key", "name", "value"].map((name) => node.getAttribute("data-" + name));
    return [node.nodeName, node.id, node.classList[0], data].join();
  }

  /** Changes only what differs, so that a piece can travel, and what is being typed or tapped stays. */
  function morph(old, fresh) {
    let olds = Array.from(old.childNodes);
    Array.from(fresh.childNodes).forEach((node) => {
      const wanted = identity(node);
      const isText = node.nodeType !== Node.ELEMENT_NODE;
      const index = (isText ? olds.slice(0, 1) : olds).findIndex((each) => identity(each) === wanted);
      if (index < 0) return void old.insertBefore(node, olds[0] || null);
      olds.slice(0, index).forEach((gone) => gone.remove());
      if (isText) olds[index].nodeValue = node.nodeValue;
      else morphElement(olds[index], node);
      olds = olds.slice(index + 1);
    });
    olds.forEach((gone) => gone.remove());
  }

  function morphElement(old, fresh) {
    Array.from(old.attributes).forEach((each) => {
      if (each.name !== "open" && !fresh.hasAttribute(each.name)) old.removeAttribute(each.name);
    });
    Array.from(fresh.attributes).forEach((each) => {
      if (old.getAttribute(each.name) !== each.value) old.setAttribute(each.name, each.value);
    });
    if (old.nodeName !== "OUTPUT") morph(old, fresh);
  }

  /** Shrinks long names and words until they fit. A word is broken only if half its size is not enough. */
  function fit() {
    all(".fit").forEach((box) => {
      box.style.fontSize = box.style.wordBreak = "";
      const full = parseFloat(getComputedStyle(box).fontSize);
      const shrinkTo = (least) => {
        for (let size = full; size >= least; size *= 0.93) {
          box.style.fontSize = size < full ? size + "px" : "";
          if (box.scrollHeight <= box.clientHeight + size / 6 && box.scrollWidth <= box.clientWidth + 1) return true;
        }
        return false;
      };
      if (shrinkTo(full * 0.45)) return;
      box.style.wordBreak = "break-word";
      shrinkTo(6);
    });
  }

  let saying;
  function say(text) {
    const said = document.getElementById("said");
    said.textContent = text;
    said.hidden = false;
    clearTimeout(saying);
    saying = setTimeout(() => (said.hidden = true), 1000 + 70 * text.length);
  }

  // The clock. The box sends the time left, since this device's own clock may be wrong.

  let clock = null;
  let ticking;

  function tick() {
    clearTimeout(ticking);
    const left = clock ? Math.max(0, clock.left - (clock.runs ? performance.now() - clock.heard : 0)) : 0;
    const seconds = Math.ceil(left / 1000);
    const text = seconds < 100 ? String(seconds) : Math.floor(seconds / 60) + ":" + ("0" + (seconds % 60)).slice(-2);
    all("[data-seconds]").forEach((figure) => {
      if (clock && figure.textContent !== text) figure.textContent = text;
      figure.classList.toggle("long", text.length > 2);
    });
    all("[data-sand]").forEach((ring) => (ring.style.strokeDashoffset = clock ? 101 * (1 - left / clock.lasts) : 0));
    document.documentElement.classList.toggle("urgent", Boolean(clock && clock.runs && seconds <= URGENT));
    if (clock && clock.runs && left) ticking = setTimeout(tick, (left % TICK) + 1);
  }

  // Sound, on the table's page. A browser allows it only once the page has been touched.

  const soundButton = document.getElementById("sound");
  const Audio = window.AudioContext || window.webkitAudioContext;
  let audio = null;
  let notes = [];

  function switchSound(on) {
    if (audio && !on) audio.close();
    audio = on && Audio ? audio || new Audio() : null;
    const label = () => (soundButton.textContent = !audio ? "Sound off" : audio.state === "running" ? "Sound on" : "Tap for sound");
    if (audio) audio.resume().then(label);
    label();
  }

  function play(tune) {
    if (!audio || audio.state !== "running") return;
    notes.forEach((note) => note.disconnect());
    let at = audio.currentTime;
    notes = tune.map((each) => {
      const voice = audio.createOscillator();
      const volume = audio.createGain();
      voice.type = "square";
      voice.frequency.value = each[0] / 4; // a buzzer's pitches are piercing from a loudspeaker
      volume.gain.value = each[0] ? 0.12 : 0;
      voice.connect(volume);
      volume.connect(audio.destination);
      voice.start(at);
      voice.stop((at += each[1] / 1000));
      return volume;
    });
  }

  if (soundButton) {
    switchSound(live.dataset.sound === "1");
    document.addEventListener("click", (event) => {
      const toggles = event.target === soundButton && (!audio || soundButton.textContent === "Sound on");
      switchSound(toggles ? !audio : Boolean(audio));
    });
  }

  // The box

  const cutOff = document.getElementById("cut-off");
  let socket = null;
  let timer;

  function connect() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket("ws://" + location.host + "/socket/" + kind);
    socket.onmessage = (event) => hear(JSON.parse(event.data));
    socket.onclose = (event) => (event.code === DISMISSED ? leave(event.reason) : retry(700));
    expectNews();
  }

  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(() => retry(0), SILENCE);
  }

  function retry(wait) {
    cutOff.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(connect, wait);
  }

  function leave(why) {
    clearTimeout(timer);
    socket = clock = null;
    live.innerHTML = '<div class="sheet"><p class="panel"></p><a class="button" href="/">Join again</a></div>';
    live.querySelector("p").textContent = why;
    cutOff.hidden = true;
    tick();
  }

  let dateSent = null;
  function hear(news) {
    expectNews();
    cutOff.hidden = true;
    if ("clock" in news) clock = news.clock && Object.assign(news.clock, { heard: performance.now() });
    if (news.html) {
      const fresh = document.createElement("template");
      fresh.innerHTML = news.html;
      morph(live, fresh.content);
      live.dataset.moment = news.moment;
    }
    tick();
    if (news.html) fit();
    if (news.tune && news.tune.length) play(news.tune);
    if (news.said || news.refused) takeAnswer(news);
    if (dateSent !== socket && document.getElementById("devices")) {
      dateSent = socket; // most Pis do not know the date, so a host's phone tells it
      send({ do: "clock", value: Date.now() + " " + -new Date().getTimezoneOffset() });
    }
  }

  function send(message) {
    const isOpen = socket && socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    else say("That did not reach the box.");
    return isOpen;
  }

  // Taps and forms

  // A tap carries the moment at which the finger came down, so it never lands on what came after.
  let touched = null;
  const touch = () => (touched = live.dataset.moment);
  ["pointerdown", "touchstart"].forEach((name) => live.addEventListener(name, touch, { passive: true }));

  live.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-press], button[data-do]");
    const then = (event.detail && touched) || live.dataset.moment; // a key's click has no detail
    if (event.target.matches(".answers button, .back")) event.target.closest("details").open = false;
    if (!button || (event.detail > 1 && button.closest("[data-no-double-tap]"))) return;
    if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
    const aboutPlay = /^(correct|pass|dispute|key)/.test(button.dataset.press || "") || button.dataset.do === "answer";
    submitted = null;
    send(Object.assign({ moment: aboutPlay ? then : null }, button.dataset));
  });

  let submitted = null;
  live.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
    const message = Object.assign({}, form.dataset);
    const ticked = {};
    all("[name]", form).forEach((field) => {
      if (field.type !== "checkbox") message[field.name] = field.value;
      else if (field.checked) ticked[field.name] = (ticked[field.name] || []).concat(field.value);
    });
    Object.keys(ticked).forEach((name) => (message[name] = ticked[name].join("+")));
    submitted = { form, message };
    if (send(message)) form.reset();
  });

  /** An answer stays in its form's <output>, if that has one. What was refused is put back to be mended. */
  function takeAnswer(news) {
    const output = submitted && submitted.form.querySelector("output");
    if (output && news.said) output.textContent = news.said;
    else say(news.said || news.refused);
    if (submitted && news.refused) {
      all("input:not([type])", submitted.form).forEach((field) => (field.value = submitted.message[field.name]));
    }
    submitted = null;
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && socket) connect(); // after a sleep, a dead socket may still look open
  });
  window.addEventListener("resize", fit);
  live.addEventListener("toggle", fit, true);
  history.replaceState(null, "", "/" + kind); // takes the code out of the address bar
  all("a.on-large").forEach((link) => link.focus()); // so a TV's remote needs only OK
  fit();
  connect();
})();
