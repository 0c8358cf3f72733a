"""Phones that sleep, lose the link or cannot open a socket."""

from tests.web.browser.evening import TV, until

DEALT = "--game articulate --cards box --seconds 600"
NAMED = "articulate: {names: [Ada, Ben]}"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NEVER_OPENS = "window.closes = 0; window.WebSocket = class { close() { closes++; } };"
FIRST_IS_REFUSED = """let tries = 0;
window.WebSocket = class extends WebSocket {
  constructor(address) { super(tries++ ? address : address + "/nowhere"); }
}"""
OPENS_WHEN_LET = """const Real = WebSocket;
window.WebSocket = class {
  constructor(address) {
    window.letOpen = () => {
      const { onopen, onmessage, onclose } = this;
      const real = Object.assign(new Real(address), { onopen, onmessage, onclose });
      Object.assign(this, { send: real.send.bind(real), close: real.close.bind(real) });
    };
  }
}"""


def test_a_hidden_page_has_gone_and_another_phone_is_lent_for_the_turn(evening):
    box = evening(DEALT, NAMED)
    table, ada, ben = box.table(), box.phone("Ada"), box.phone("Ben")
    ada.move_on("Start")
    card = ada.page.inner_text(".card h1")
    ada.page.evaluate(HIDE, True)
    table.sees("The card's phone dropped out")
    assert table.button("Resume").is_disabled()
    ben.move_on("Pass this phone to Ada")
    table.sees("Ben lent a phone to Ada.")
    assert card not in ben.page.content()
    ben.move_on("Resume")
    ben.sees(card, ".card")
    ada.page.evaluate(HIDE, False)
    ada.sees("Ada describes")
    assert card not in ada.page.content()


def test_a_page_whose_socket_never_opens_plays_by_plain_requests(evening):
    box = evening(DEALT, NAMED)
    phone = box.device()
    phone.page.add_init_script(NEVER_OPENS)
    phone.go(f"/{box.code}")
    for name, shown in ("Ada", "It's your turn"), ("Start", "+0"), ("Correct", "+1"):
        phone.tap(name)
        phone.sees(shown)
    assert phone.page.evaluate("closes") == 0
    phone.page.evaluate(HIDE, True)
    box.reaches(screen="paused")


def test_a_socket_that_opens_late_takes_over_from_plain_requests_in_mid_turn(evening):
    box = evening(DEALT, NAMED)
    phone = box.device()
    phone.page.add_init_script(OPENS_WHEN_LET)
    phone.go(f"/{box.code}").tap("Ada")
    phone.move_on("Start")
    with phone.page.expect_websocket() as opened:
        phone.page.evaluate("letOpen()")
    opened.value.wait_for_event("framereceived")
    with opened.value.expect_event("framesent", lambda frame: "correct" in frame):
        phone.tap("Correct")
    phone.sees("+1")
    assert phone.page.is_hidden("#cut-off")


def test_a_page_whose_socket_was_refused_tries_another_once_the_box_answers(evening):
    box = evening(DEALT, NAMED)
    phone = box.device()
    phone.page.add_init_script(FIRST_IS_REFUSED)
    with phone.page.expect_websocket(lambda socket: socket.url.endswith("/play")) as opened:
        phone.go(f"/{box.code}")
    opened.value.wait_for_event("framereceived")
    phone.tap("Ada")
    phone.sees("It's your turn")


def test_a_lost_link_says_so_stops_the_countdown_and_keeps_what_was_typed(evening):
    box = evening(DEALT, NAMED)
    ada, guest = box.phone("Ada"), box.phone()
    ada.move_on("Start")
    guest.read()
    box.stop()
    ada.sees("Cut off from the box")
    seconds = ada.page.inner_text("[data-seconds]")
    ada.button("Correct").click()
    ada.sees("That did not reach the box")
    banner, said = (ada.page.locator(each).bounding_box() for each in ("#cut-off", "#said"))
    assert said["y"] >= banner["y"] + banner["height"]
    field = guest.page.locator("[data-do=add_word] input")
    field.fill("Marmalade")
    field.press("Enter")
    guest.sees("That did not reach the box")
    ada.page.wait_for_timeout(1200)
    assert ada.page.inner_text("[data-seconds]") == seconds

    box.start()
    guest.page.wait_for_selector("#cut-off", state="hidden")
    field.press("Enter")
    guest.sees("Added.")
    until(lambda: field.input_value() == "")


def test_a_players_address_is_enough_to_join_and_the_hosts_is_not(evening):
    box = evening()
    guest, host = box.phone(), box.host()
    for device in guest, host:
        device.catch_up()
    box.device().go(guest.page.url.removeprefix(box.origin)).sees("You're in")
    box.device().go(host.page.url.removeprefix(box.origin)).sees("The code, from the TV or the box")


def test_a_wrong_code_stays_in_its_field_and_spaces_do_no_harm(evening):
    box = evening()
    phone = box.device().go("/")
    phone.page.keyboard.type("AAAAAA\n")
    phone.sees("That is not the code")
    assert phone.page.input_value("[name=code]") == "AAAAAA"
    phone.page.fill("[name=code]", "")
    phone.page.keyboard.type(f" {box.code[:3]} {box.code[3:]}\n")
    phone.sees("You're in")


def test_with_no_box_or_tv_a_phone_sounds_and_shakes_and_time_stays_said(evening):
    box = evening("--game timer --seconds 0.5", "timer: {}")
    phone = box.device()
    phone.page.add_init_script("""window.notes = window.shakes = 0;
      OscillatorNode.prototype.start = () => notes++;
      OscillatorNode.prototype.stop = () => {};
      navigator.vibrate = () => shakes++;""")
    phone.go(f"/{box.code}").move_on("Start")
    box.reaches(screen="ready")
    phone.catch_up()
    assert phone.page.evaluate("[notes, shakes]") == [1, 1]
    phone.sees("Time!", "#live")


def test_the_screen_is_kept_on_by_a_video_where_there_is_no_wake_lock(evening):
    box = evening(DEALT, NAMED)
    phone = box.device()
    phone.page.add_init_script("delete Navigator.prototype.wakeLock")
    phone.go(f"/{box.code}").tap("Ada")
    until(lambda: phone.page.evaluate("window.awake && !awake.muted && !awake.loop && awake.currentTime > 0"))


def test_a_tv_remembers_that_its_sound_is_off(evening):
    table = evening().table(TV)
    table.page.click(".brand")
    table.tap("Sound on")
    table.page.reload()
    table.sees("Sound off")


def test_a_round_of_password_is_played_by_a_remote_alone(evening):
    box = evening("--game password --seconds 600", "password: {reveal_seconds: 0}")
    tv = box.table()

    def press(*keys):
        tv.read()
        for key in keys:
            tv.page.keyboard.press(key)

    press("Enter")
    box.reaches(screen="turn")
    press("ArrowDown", "ArrowRight", "Enter")
    until(lambda: box.view()["rows"][1]["tokens"][1] == "A")
    row = box.view()["rows"][1]
    tv.page.wait_for_selector(".token.team-A:visible >> nth=1")
    assert f"{row['subject']}, {row['letter']}, 2 stars, Team A" in tv.page.evaluate(
        "document.activeElement.ariaLabel"
    )
    tv.page.focus("[data-fixing]")
    press("Enter")
    assert tv.page.evaluate("document.activeElement.className").startswith("fix")
    press("Escape")
    assert tv.page.locator(".fix:visible").count() == 0
