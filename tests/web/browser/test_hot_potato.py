"""Hot potato on a real server, in Chromium."""

import json


def test_one_phone_and_a_tv_play_a_game_and_neither_is_sent_the_time(evening):
    box = evening("--game hot_potato --points 2", "hot_potato: {secret_seconds: [9, 10]}")
    table, phone = box.table(), box.phone("Team A")
    phone.page.evaluate("navigator.vibrate = () => (window.hasShaken = true); 0")
    phone.tap("Pass this phone round, all game")
    phone.sees("Passed round")
    for label in "Start", "Got it":
        phone.move_on(label)
    table.sees("Team B has it")
    word = phone.page.inner_text(".card h1")
    table.sees("Team A has one guess")
    assert phone.page.evaluate("window.hasShaken")
    assert not any(f">{word}<" in frame for frame in table.frames)

    phone.move_on("Right")
    table.sees(f"The last word was {word}")
    assert box.view()["result"] == "A"
    sent = [json.loads(frame) for frame in table.frames + phone.frames]
    assert {news.get("clock") for news in sent} == {None}
    assert sum(bool(news.get("tune")) for news in sent) > 8
