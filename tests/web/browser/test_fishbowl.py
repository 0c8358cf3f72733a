"""Fishbowl in a real browser, from the guests' words to who wrote them."""

from tests.screens.gallery import SCENES, staged
from tests.web.browser.evening import TV, until
from tests.web.browser.stage import Stage

LAST_LINE_IS_IN_VIEW = """(share) => {
  const list = document.querySelector(".list");
  const [roll] = list.firstElementChild.getAnimations();
  roll.pause();
  roll.currentTime = share * roll.effect.getTiming().duration;
  const last = list.querySelector("p:last-child");
  return last.getBoundingClientRect().bottom <= list.getBoundingClientRect().bottom + 1;
}"""


def test_a_word_reaches_no_other_socket_until_it_has_been_guessed(evening):
    box = evening("", "fishbowl: {words: 1, turn_seconds: 600, rounds: [Mime it]}")
    host, table, ann, ben = box.host(), box.table(), box.phone(), box.phone()
    host.unfold("Who plays")
    host.submit("join", "Gran")
    for phone, name, word in (ann, "Ann", "Wombatron"), (ben, "Ben", "Zebulon"):
        phone.submit("name", name)
        phone.sees(f"You're in, {name}")
        phone.submit("add_word", word)
        phone.sees("Your words: 1")
    ben.page.get_by_label("Whose word?").select_option("Gran")
    ben.submit("add_word", "Quokkaville")
    host.sees("3 guests' words are waiting for the bowl")
    host.move_on("Fishbowl")

    ann.move_on("Start")
    for _ in range(3):
        word = ann.page.inner_text(".card h1")
        for device in host, table, ben:
            device.read()
            assert word not in "".join(device.frames) or (device, word) == (ben, "Zebulon")
        ann.move_on("Correct")
    until(lambda: box.view()["result"] == "A")
    for device in table, ann, ben:
        device.sees("Ann: Wombatron Ben: Zebulon Gran: Quokkaville", ".list")


def test_forty_authors_roll_by_on_a_tv_to_the_last(browser):
    stage = Stage(browser, "table", TV)
    stage.page.emulate_media(reduced_motion="no-preference")
    with staged(SCENES["fishbowl-six-draw"]) as box:
        stage.show(box)
    in_view = [stage.page.evaluate(LAST_LINE_IS_IN_VIEW, share) for share in (0, 0.95)]
    stage.page.context.close()
    assert in_view == [False, True]
