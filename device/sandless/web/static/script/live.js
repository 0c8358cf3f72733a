// A page that follows the game: it shows what the box sends, and sends its taps and forms.

const LOST = "That did not reach the box. Try again when the link is back.";
const UNSURE = "The link was lost, so that may not have reached the box.";
const BEGINS_A_GAME = /^(begin|carry_on)$/;
const TYPED = "form input:not([type]), form textarea";
const DISMISSAL = '<div class="sheet"><p class="panel" data-spoken></p><a class="button" href="/">Join again</a></div>';

function followGame() {
  const kind = live.dataset.kind;
  const cutOff = document.getElementById("cut-off");
  const link = makeLink(kind, { news: hear, lost, dismissed });
  const drafts = {}; // what has been typed and not yet taken, which outlasts its field
  const heard = {}; // the latest words of each kind, so that each is said once
  let unanswered = [];
  let sent = 0;
  let hasToldTheTime = false;
  let isDismissed = false;

  const draftKey = (field) => identity(field.form) + field.name;
  const textFields = (within) => all(TYPED, within);

  // From the box

  function hear(news) {
    const wasInTurn = live.querySelector(".on-turn");
    const isNewScreen = "screen" in news && news.screen !== live.dataset.screen;
    cutOff.hidden = true;
    if ("clock" in news) setClock(news.clock);
    if ("moment" in news) Object.assign(live.dataset, { moment: news.moment, screen: news.screen });
    if (news.html) redraw(news.html, isNewScreen);
    tick();
    if (news.html) settle(isNewScreen);
    if (news.tune && news.tune.length) play(news.tune);
    const hasRunOut = wasInTurn && live.querySelector("[data-time-is-up]");
    if (hasRunOut && navigator.vibrate) navigator.vibrate([300, 100, 300]);
    takeAnswer(news);
    if (!hasToldTheTime && document.getElementById("devices")) {
      // Most Pis do not know the date, so a host's phone tells it.
      hasToldTheTime = link.send({ do: "clock", value: Date.now() + " " + -new Date().getTimezoneOffset() });
    }
  }

  function redraw(html, isNewScreen) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    fillFolds(fresh.content);
    const typing = textFields(live).filter((field) => field === document.activeElement).map(draftKey)[0];
    const ticked = all("[data-ticked] input:checked", live);
    const tickedSets = all("[data-ticked]", live);
    const picked = all("select[data-keeps-pick] :checked", live).map((option) => ({ option, list: option.parentNode }));
    const folds = foldsInUse();
    if (!unanswered.length) noteLayout(); // a move that this page asked for takes nobody by surprise
    morph(live, fresh.content);
    tickedSets.forEach((set) => keepTicks(set, ticked));
    picked.forEach(keepPick);
    textFields(live).forEach((field) => {
      const draft = drafts[draftKey(field)];
      if (draft && field.value === field.defaultValue) field.value = draft;
      if (draft && draftKey(field) === typing && field !== document.activeElement) typeOn(field);
    });
    if (!isNewScreen) stayIn(folds);
  }

  /** A choice that the box no longer offers stays, so that the form is answered for it and not for another. */
  function keepPick(pick) {
    if (!pick.list.contains(pick.option)) pick.list.appendChild(pick.option).selected = true;
  }

  /** Once somebody has ticked a box, the box's own suggestions leave that set alone. */
  function keepTicks(set, ticked) {
    set.dataset.ticked = "";
    all("[type=checkbox]", set).forEach((box) => (box.checked = ticked.indexOf(box) >= 0));
  }

  /** The field has moved, as it does when a game begins, and whoever was typing in it goes on there. */
  function typeOn(field) {
    all("details", live).filter((fold) => fold.contains(field)).forEach((fold) => (fold.open = true));
    field.focus();
  }

  /** Whatever depends on what the page now shows. */
  function settle(isNewScreen) {
    const coded = live.querySelector("[data-code]");
    const address = "/" + kind + (coded ? "?code=" + coded.dataset.code : ""); // never the host's link
    if (location.pathname + location.search !== address) history.replaceState(null, "", address);
    if (!live.querySelector(".fix")) setFixing(false);
    if (isNewScreen && live.querySelector(".card")) all(".cover").forEach((cover) => (cover.open = false));
    if (isNewScreen && Date.now() > saidAt + STILL_TAPPING) said.hidden = true; // it was about the last one
    fit();
    keepFocus(isNewScreen);
    stayAwake();
    sayOnce("[data-spoken]", (text) => {
      spoken.textContent = ""; // so that no card stays behind there
      speak(text);
    });
    sayOnce("[data-says]", say);
  }

  function sayOnce(selector, how) {
    const text = all(selector, live).map((each) => each.textContent).join(". ").replace(/\s+/g, " ").trim();
    if (text && text !== heard[selector]) how(text);
    heard[selector] = text;
  }

  /** An answer stays in its form's <output>, if that has one. A form is emptied only once it has been taken. */
  function takeAnswer(news) {
    const answered = unanswered.filter((each) => each.id <= Number(news.done));
    const latest = answered[answered.length - 1] || {};
    const output = latest.form && latest.form.querySelector("output");
    unanswered = unanswered.slice(answered.length);
    if (output && news.said) output.textContent = news.said;
    else if (news.refused || news.said) say(news.refused || news.said);
    (news.refused ? answered.slice(0, -1) : answered).forEach((each) => {
      if (each.message.then) location.assign(each.message.then);
      if (BEGINS_A_GAME.test(each.message.do)) window.scrollTo(0, 0); // where its panel is
      (each.form ? textFields(each.form) : []).forEach((field) => {
        if (field.value !== each.message[field.name]) return;
        field.value = field.defaultValue;
        delete drafts[draftKey(field)];
      });
    });
  }

  function lost() {
    cutOff.hidden = hasToldTheTime = false;
    stopClock();
    if (unanswered.length) say(UNSURE);
    unanswered = [];
  }

  function dismissed(why) {
    isDismissed = cutOff.hidden = true;
    setClock(null);
    live.innerHTML = DISMISSAL;
    live.querySelector("p").textContent = why;
    tick();
    settle(true);
  }

  // To the box

  /** A tap carries the moment at which the finger came down, so it never lands on what came after. */
  function send(message, form) {
    const id = (sent += 1);
    const isFresh = Date.now() < down.time + NOTICES_BY && !down.isUsed;
    const moment = message.press === "pause" ? null : (isFresh && down.moment) || live.dataset.moment;
    down.isUsed = true;
    delete message.main;
    if (link.send(Object.assign({ id: String(id), moment }, message))) unanswered.push({ id, message, form });
    else say(LOST);
  }

  live.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.matches("[data-fixing]")) return void setFixing(!isFixing());
    if (isFixing() && button.matches(".cell")) say("That does nothing while you lift or swap. Back to the game.");
    else if (button.dataset.press || button.dataset.do) send(Object.assign({}, button.dataset));
    if (button.matches(".answers button, .back")) button.closest("details").open = false;
    setFixing(false);
    keepFocus(false);
  });

  live.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const message = Object.assign({}, form.dataset);
    const ticked = {};
    all("[name]", form).forEach((field) => {
      if (field.type !== "checkbox") message[field.name] = field.value;
      else if (field.checked) ticked[field.name] = (ticked[field.name] || []).concat(field.value);
    });
    Object.keys(ticked).forEach((name) => (message[name] = ticked[name].join("+")));
    all("[data-ticked]", form).forEach((set) => delete set.dataset.ticked);
    send(message, form);
  });

  live.addEventListener("input", (event) => {
    if (event.target.matches(TYPED)) drafts[draftKey(event.target)] = event.target.value;
  });

  live.addEventListener("change", (event) => {
    const field = event.target;
    if (field.matches("select[data-do]")) send(Object.assign({ value: field.value }, field.dataset));
    if (field.type !== "checkbox") return;
    field.closest("fieldset").dataset.ticked = "";
    if (!field.checked) return;
    all("[type=checkbox]", field.closest("fieldset")).forEach((other) => {
      if ("alone" in field.dataset !== "alone" in other.dataset) other.checked = false;
    });
  });

  // A browser answers pings for a hidden page, so a player's must leave by itself.
  // And after a sleep, a dead socket may still look open.
  function followVisibility() {
    if (isDismissed) return;
    if (!document.hidden) link.open();
    else if (kind === "play") link.close();
    stayAwake();
  }

  document.addEventListener("visibilitychange", followVisibility);
  document.addEventListener("click", stayAwake);
  window.addEventListener("resize", fit);
  setUpSound();
  fillFolds(live);
  settle(true);
  if (kind === "play") followVisibility();
  else link.open();
}
