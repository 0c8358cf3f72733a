"""Bringing a list in from the host's page or by a program, on the real simulator."""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from sandless.gamekit.refusal import Refusal
from sandless.web.server import held_lists
from sandless.web.server.held_lists import HeldList, HeldLists
from tests.decks.workbooks import xlsx

BROWSER = {"Accept": "text/html"}
MOTTOS = "Person,Motto\nJo,Onward\nAl,Later\n"


def fields_of(page):
    """What the preview's form would send."""
    form = page.text.partition("</form>")[0]
    fields = re.findall(r'<input(?![^>]*"checkbox")[^>]* name="(\w+)" value="([^"]*)"', form)
    fields += re.findall(r'<input type="checkbox" name="(\w+)"[^>]* value="(1)" checked', form)
    for name, options in re.findall(r'(?s)<select name="(\w+)"(.*?)</select>', form):
        fields.append(
            (
                name,
                (re.findall('value="([^"]*)" selected', options) or re.findall('value="([^"]*)"', options))[
                    0
                ],
            )
        )
    return {name: unescape(value) for name, value in fields}


def submit(host, fields):
    """As a browser does, which is never left on the answer to a POST."""
    answer = host.post("/decks", fields, **BROWSER)
    assert answer.status == 303
    return host.get(answer.headers["Location"], **BROWSER)


def says(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.text)).split())


def download(host, name):
    return host.get(f"/decks?download={name}").body.decode("utf-8-sig")


def test_a_program_picks_a_column_and_saves_once_it_has_seen_the_warnings(simulate):
    host = simulate().host()
    read = host.upload("/decks", b"Apple,Saw\n<x>,{{y}}\nPlum,Drill\n", file_name="../../list.csv")
    assert (read.status, "3 entries" in says(read), "<x>" in read.text) == (200, True, False)
    picked = {"held": fields_of(read)["held"], "column": "2", "save": "1"}
    assert host.post("/decks", picked | {"name": "box"}).status == 400
    assert host.post("/decks", picked | {"name": '<u>"'}).status == 303
    assert download(host, "%3Cu%3E%22") == "word\nSaw\n{{y}}\nDrill\n"
    assert "<u>" not in host.get("/decks").text
    assert host.post("/decks", picked | {"name": '<U>"'}).status == 409

    deck = {"name": "Ours", "replaces": '<u>"', "text": "word,Things\nKite,Cup", "save": "1"}
    read = host.post("/decks", deck)
    assert (read.status, 'The list, line 1: the column "Things" is left out' in says(read)) == (200, True)
    seen = {"seen": fields_of(read)["seen"]}
    assert host.post("/decks", deck | seen | {"text": "word,Odds\nKite,Cup"}).status == 200
    assert host.post("/decks", deck | seen).status == 303
    assert (download(host, "Ours"), host.get("/decks?download=%3Cu%3E%22").status) == ("word\nKite\n", 409)
    assert host.post("/decks", {"delete": "Ours"}).status == 303


def test_the_controls_are_preset_and_the_host_can_change_each(simulate):
    host = simulate().host()
    fields = fields_of(submit(host, {"text": MOTTOS}))
    assert [fields[key] for key in ("use0_0", "header0", "runs0", "split0")] == [
        "headed",
        "1",
        "down",
        "comma",
    ]
    assert '3 entries: "Person,Motto"' in says(submit(host, fields | {"split0": "lines"}))
    assert fields_of(submit(host, fields | {"runs0": "across"}))["shape0"] == "comma across"
    page = submit(host, fields | {"use0_0": "hints", "use0_1": "words"})
    assert "can play it. Password can play it only in a mix" in says(page)
    assert "Mottos 2 entries" in says(submit(host, fields_of(page) | {"name": "Mottos", "save": "1"}))
    assert download(host, "Mottos") == "word,hint\nOnward,Jo\nLater,Al\n"


def test_the_grid_stays_while_the_boards_categories_have_no_words(simulate):
    host = simulate().host()
    fields = fields_of(submit(host, {"text": "Nature,Fern\nObject,Mop\n"})) | {"use0_1": "nothing"}
    page = submit(host, fields)
    assert ("0 entries" in says(page), fields_of(page)["use0_1"]) == (True, "nothing")


def test_sheets_and_the_character_set_can_be_chosen(simulate):
    host = simulate().host()
    fields = fields_of(host.upload("/decks", xlsx({"One": [["Fern"]], "Two": [["Moss"]]})))
    assert '2 entries: "Fern", "Moss"' in says(submit(host, fields | {"take1": "1"}))
    for word in "Żubr", "Źrebię":  # the second is not even Windows-1252
        page = host.upload("/decks", word.encode("cp1250"))
        assert word not in page.text
        assert f'1 entry: "{word}"' in says(submit(host, fields_of(page) | {"charset": "cp1250"}))


@pytest.mark.parametrize(
    ("name", "said", "is_saved"),
    [
        ("pets", 'There is a deck called "Pets" already. Saving under that name replaces it.', True),
        ("kids", 'The box has a deck called "kids". Yours replaces it', True),
        ("Christmas", 'The box has a deck called "christmas". Yours replaces it', True),
        ("Mum+Dad", 'cannot have "+", which joins the decks of a mix. Try "Mum&Dad".', False),
    ],
)
def test_the_host_is_told_what_a_name_will_do_before_it_is_done(simulate, name, said, is_saved):
    host = simulate().host()
    host.post("/decks", {"name": "Pets", "text": "Cat", "save": "1"})
    page = submit(host, fields_of(submit(host, {"text": "Newt"})) | {"name": name, "save": "1"})
    assert (said in says(page), download(host, "Pets")) == (True, "word\nCat\n")
    assert ("Add a list" in submit(host, fields_of(page) | {"save": "1"}).text) == is_saved
    assert not is_saved or download(host, name) == "word\nNewt\n"


def test_a_file_sent_with_text_gives_its_name_and_the_text_is_not_lost(simulate):
    part = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'.format
    body = part("text", "", "Typed") + part("file", '; filename="Pets.csv"', "Cat") + "--edge--\r\n"
    host, kind = simulate().host(), "multipart/form-data; boundary=edge"
    place = host.fetch("POST", "/decks", body.encode(), Content_Type=kind, **BROWSER).headers["Location"]
    page = host.get(place)
    assert (dict(parse_qsl(place.partition("?")[2]))["name"], "both a file and text" in page.text) == (
        "Pets",
        True,
    )
    assert ">Typed</textarea>" in page.text
    assert host.get(f"{place}&save=1&seen={fields_of(page)['seen']}").status == 200


def test_there_is_one_limit_on_a_lists_size(simulate):
    host = simulate().host()
    for answer in (host.upload("/decks", b"a" * size * 2**20) for size in (6, 10)):
        assert (answer.status, "limit of 5 MB" in answer.text) == (413, True)
        assert 'href="/decks">Try a smaller one' in answer.text
    assert "up to 5 MB" in host.get("/decks").text


def test_an_unclear_file_in_a_folder_is_asked_about_once(simulate, folder):
    folder.write("decks/mottos.csv", MOTTOS)
    folder.write("decks/page.txt", "<html></html>")
    flags = f"--config {folder.write('box.yaml', '')}"
    host = (served := simulate(flags)).host()
    listed = says(host.get("/decks"))
    assert (listed.count("Say how to read it"), "is a web page" in listed) == (2, True)
    fields = fields_of(host.get(host.get("/decks?file=mottos").headers["Location"])) | {"use0_0": "nothing"}
    nothing = fields_of(submit(host, fields | {"use0_1": "nothing"}))
    assert "Read that way, it has no words" in says(submit(host, nothing | {"save": "1"}))
    listed = says(submit(host, fields_of(submit(host, fields)) | {"save": "1"}))
    assert ("mottos 2 entries" in listed, listed.count("Say how to read it")) == (True, 1)

    served.process.terminate()
    served.process.wait()
    folder.write("decks/mottos.csv", MOTTOS + "Bo,Never\n")
    host = simulate(flags).host()
    assert download(host, "mottos") == "Motto,word\nOnward,\nLater,\nNever,\n"
    assert fields_of(host.get(host.get("/decks?file=mottos").headers["Location"]))["use0_0"] == "nothing"


def test_lists_are_held_only_so_many_so_large_and_so_long(monkeypatch):
    def count(lists, tokens):
        found = 0
        for token in tokens:
            try:
                found += bool(lists.find(token))
            except Refusal:
                continue
        return found

    lists = HeldLists()
    assert count(lists, [lists.hold(HeldList(b"a")) for _ in range(20)]) == held_lists.MOST_HELD
    tokens = [lists.hold(HeldList(b"a" * 4 * 2**20)) for _ in range(4)]
    assert count(lists, tokens) == 2
    monkeypatch.setattr(held_lists, "HELD_SECONDS", -1)
    assert count(lists, tokens) == 0


def test_saving_takes_the_mended_text(simulate):
    host = simulate().host()
    fields = fields_of(submit(host, {"text": "Newt\nTaod"})) | {"save": "1"}
    submit(host, fields | {"name": "Pond", "text": "Newt\r\nToad"})
    assert download(host, "Pond") == "word\nNewt\nToad\n"
    for text, said in ("Newt\n---", "it has no letters"), ("word\nNewt", '1 entry: "Newt"'):
        page = says(submit(host, fields | {"name": "Bog", "text": text}))
        assert ("not saved yet" in page, said in page) == (True, True)

    fields = fields_of(submit(host, {"text": "Jo\tOnward\nAl\tLater"})) | {
        "use0_0": "nothing",
        "use0_1": "words",
    }
    submit(host, fields | {"name": "Mottos", "save": "1", "text": "Jo\tOnward\nAl\tSooner"})
    assert download(host, "Mottos") == "word\nOnward\nSooner\n"


def test_the_pages_point_to_their_own_controls(simulate, folder):
    folder.write("decks/mottos.csv", MOTTOS)
    host = simulate(f"--config {folder.write('box.yaml', '')}").host()
    listed = says(host.get("/decks"))
    assert ("host's page" in listed, "say what each is with the button below" in listed) == (False, True)
    for word in "Żubr", "Źrebię":  # a warning, and a refusal
        assert "its Character set below" in says(host.upload("/decks", word.encode("cp1250")))


def test_the_list_of_decks_begins_with_what_was_saved(simulate):
    host = simulate().host()
    top = says(submit(host, {"name": " Pond  life", "text": "Newt\nToad", "save": "1"})).partition(
        "Add a list"
    )[0]
    assert '"Pond life" is saved, with 2 entries. Articulate' in top
    assert "is saved" not in says(host.get("/decks?saved=other"))


@pytest.mark.parametrize("count", ["123456789x", "9" * 5000, "-1", ""], ids=len)
def test_a_mangled_count_in_the_editors_address_is_left_out(simulate, count):
    host = simulate().host()
    submit(host, {"name": "Pond", "text": "Newt\nToad", "save": "1"})
    assert "Saved: 2 mended." in says(host.get(f"/decks?edit=Pond&saved=yes&mended=2&added={count}"))
