"""Lists as people have them: pasted, exported, under headings or on one line."""

import json

import pytest

from sandless.decks.entries import BATCH
from sandless.decks.formats import open_file
from sandless.decks.guess import Guesser
from sandless.decks.layout import Layout, Split, Table, Use
from sandless.decks.markup import bare
from sandless.decks.reader import read_as
from sandless.files.mistakes import Mistake
from tests.decks.reading import HEADINGS, read
from tests.owner import SUBJECTS, cards_of, lines

BIRDS = ["Puffin", "Wren", "Barn owl", "Heron", "Swift", "Rook"]


@pytest.mark.parametrize("separator", [", ", ",", "; ", "\t"])
def test_entries_may_be_on_one_line(separator):
    reading = read(f"# Birds\n{separator.join(BIRDS)}\n")
    assert (reading.deck.words[""], reading.warnings) == (BIRDS, ())


def test_a_rule_between_two_parts_makes_no_category_of_the_title():
    text = lines("## Party words", "", "### Pets", "- Cat", "", "---", "", "### Fruit", "- Fig")
    assert read(text).deck.words == {"Pets": ["Cat"], "Fruit": ["Fig"]}


def test_the_last_of_a_line_loses_its_and():
    assert read("oak, fish and chips, and nurse").deck.words[""] == ["oak", "fish and chips", "nurse"]


def test_answers_that_may_be_words_come_with_the_cure():
    assert "choose Categories and Words" in read("Pets: cat, dog\nFruit: fig, pear, plum").warnings[0]


@pytest.mark.parametrize("data", [b"\xff\xd8\xff\xe0\0\x10JFIF", b"\x89PNG\r\n", b"\0\0\0\x18ftypheic"])
def test_a_photograph_is_named_as_one(data):
    with pytest.raises(Mistake, match="is a picture"):
        open_file(data, "file")


def test_one_line_may_hold_words_that_are_also_headings():
    assert read("oak, word, nature, world").deck.words[""] == ["oak", "word", "nature", "world"]


def test_one_line_with_one_typed_comma_is_one_entry():
    assert read("Paris, France").deck.words[""] == ["Paris, France"]


@pytest.mark.parametrize(
    "bullet",
    [
        "• ",
        "•",
        "► ",
        "- ",
        "-",
        "* ",
        "- [ ] ",
        "[ ] ",
        "{}. ",
        "{}.",
        "({}) ",
        "{} - ",
        "a) ",
        "{}\ufe0f\u20e3 ",
    ],
)
def test_a_pasted_list_loses_its_bullets_and_numbers(bullet):
    reading = read(lines(*(bullet.format(number) + bird for number, bird in enumerate(BIRDS, 1))))
    assert reading.deck.words[""] == BIRDS


@pytest.mark.parametrize("bullet", ["•\t", "{}.\t", "{},"])
def test_bullets_and_numbers_may_be_in_a_column_of_their_own(bullet):
    reading = read(lines(*(bullet.format(number) + bird for number, bird in enumerate(BIRDS, 1))))
    assert (reading.deck.words[""], reading.warnings) == (BIRDS, ())


def test_a_pasted_list_may_mix_its_bullets_and_have_emoji():
    reading = read(lines("• Jam tart", "* The blue bus", "- 🐈 Our cat", "1. Aunt Jo 👩‍🔧", "2) Bath night"))
    assert reading.deck.words[""] == ["Jam tart", "The blue bus", "Our cat", "Aunt Jo", "Bath night"]
    (warning,) = reading.warnings
    assert warning.startswith('deck:3: warning: the screen cannot draw emoji, so "Our cat"')


@pytest.mark.parametrize("header", ["", "word\n"])
def test_a_number_that_few_entries_have_is_meant(header):
    entries = ["1. FC Köln", "Ajax", "1.5 litres", "Real Madrid"]
    assert read(header + lines(*entries)).deck.words[""] == entries


def test_under_a_header_each_line_is_as_it_is_written():
    entries = ["1. FC Köln", "1. FC Union", "Dear Sir:"]
    assert read(lines("word", *entries)).deck.words[""] == entries


@pytest.mark.parametrize("heading", ["{}:", "{}", "[{}]", "## {}", "**{}**", "--- {} ---"])
def test_a_list_may_be_under_headings(heading):
    parts = {"Nature": ["Fern", "Vole"], "Object": ["Ladle"], "World": ["Chile", "Orange"]}
    reading = read("\n".join(lines(heading.format(name), *words) for name, words in parts.items()))
    assert reading.deck.words == parts
    assert (reading.layout, reading.size, reading.warnings) == ("a list of words and categories", 5, ())


def test_a_heading_may_share_its_line_with_its_entries():
    deck = read("Nature: Fern, Vole, Moss, Ivy\nObject: Ladle, Peg, Mop, Urn\n").deck
    assert deck.words == {
        "Nature": ["Fern", "Vole", "Moss", "Ivy"],
        "Object": ["Ladle", "Peg", "Mop", "Urn"],
    }


def test_a_category_beside_its_words_needs_no_choice_of_commas():
    layout = Layout("", (Table(0, Split.LIST, uses=(Use.WORDS, Use.CATEGORIES)),))
    assert read("Mop\nNature: Fern, Vole", layout).deck.words == {"": ["Mop"], "Nature": ["Fern", "Vole"]}


def test_words_under_the_owners_own_headings_are_for_any_colour():
    reading = read("Pets:\n- Cat\n- Dog\nPuddings:\n- Trifle\n")
    assert reading.deck.words == {"Pets": ["Cat", "Dog"], "Puddings": ["Trifle"]}
    assert (reading.size, reading.warnings) == (3, ())
    assert reading.notes[-1].endswith('for any colour: "Pets", "Puddings"')


@pytest.mark.parametrize("title", [["Sheet1"], ["Hot dog", "Eiffel Tower"]])
def test_what_is_taken_for_a_title_and_a_header_is_named(title):
    reading = read(lines(*title, "Entry", "Fern", "Ladle"))
    assert reading.deck.words[""] == ["Fern", "Ladle"]
    (warning,) = reading.warnings
    assert all(f'"{text}"' in warning for text in (*title, "Entry"))
    assert 'put "word" on the first line' in warning
    assert read(lines("word", *title, "Entry", "Fern")).deck.words[""] == [*title, "Entry", "Fern"]


def test_a_header_that_the_box_does_not_know_shows_as_the_first_entry():
    assert read(lines("prompt", *BIRDS, "WREN")).describe() == [
        "read as a list of words",
        '7 entries: "prompt", "Puffin", "Wren", ...',
        "1 repeat is passed over",
    ]


@pytest.mark.parametrize("first", ["Nature", "World"])
def test_a_category_at_the_top_is_still_a_subject(folder, first):
    assert folder.deck(lines(first, *SUBJECTS), "password") == (first, *SUBJECTS)


def test_subjects_may_have_a_title_of_one_word(folder):
    assert folder.deck(lines("Ours", "subject", *SUBJECTS), "password") == SUBJECTS


def test_long_subjects_that_differ_by_a_word_are_kept_whole(folder):
    subjects = tuple(f"Things you see on day {day} of a long holiday" for day in range(16))
    assert folder.deck(lines(*subjects), "password") == subjects


def test_another_code_page_is_shown_as_it_was_read_until_it_is_chosen():
    data = "Dom\nGóry\nRóg\nZłoty pociąg\n".encode("cp1250")
    (warning,) = read(data).warnings
    assert warning.startswith("deck:2: warning: is not Unicode, so it was read as Windows-1252")
    assert warning.endswith('"Góry", "Z³oty poci¹g". If that is wrong, save it as UTF-8.')
    chosen = read(data, Layout("cp1250", (Table(0, Split.LINES, uses=(Use.WORDS,)),)))
    assert (chosen.deck.words[""][-1], chosen.warnings) == ("Złoty pociąg", ())


def test_what_the_screen_cannot_draw_is_kept_with_a_note():
    entries = ["Bánh mì ở đây", "I ❤️ Margate", "כלב", "Mind the step:", "Oak"]
    reading = read(lines("Fern", *entries))
    assert (reading.deck.words, reading.warnings) == ({"": ["Fern", *entries]}, ())
    assert reading.notes[0].startswith("3 entries are dealt only while the card is on a phone")


@pytest.mark.parametrize(
    "marked", ["1. **{}**", "**{}**", "- *{}*", "`{}`", "<b>{}</b>&nbsp;", "{}[sound:a.mp3]"]
)
def test_markup_is_taken_off(marked):
    assert read(lines(*map(marked.format, BIRDS))).deck.words == {"": BIRDS}
    assert bare(marked.format("Wren")) == "Wren"


@pytest.mark.parametrize(
    "typed", ["A. A. Milne", "-5 degrees", "1.5 litres", "Salt, pepper", "a < b", "snake_case_x"]
)
def test_a_typed_line_with_no_marker_is_kept(typed):
    assert bare(typed) == typed


@pytest.mark.parametrize("header", ["Words", "Phrase", "term"])
def test_bullets_may_be_under_a_header_and_the_last_may_be_empty(header):
    assert read(lines(header, "• Fern", "• Vole", "•")).deck.words == {"": ["Fern", "Vole"]}


@pytest.mark.parametrize(
    "text",
    [
        "Nature:\n•\tFern\n•\tVole\nPets:\n•\tCat\n",
        "• Nature: Fern, Vole\nPets:\n• Cat\n",
        "**Nature:** Fern, Vole\n\n### Pets\nCat\n",
        "• Nature\n    ◦ Fern\n    ◦ Vole\n• Pets\n    ◦ Cat\n",
        "### 🌿 Nature\n- Fern\n- Vole\n\n**2. Pets**\n- Cat\n",
        "【Nature】\n・Fern\n・Vole\n【Pets】\n・Cat\n",
        "Nature: Fern, Vole.\nPets:\nCat\n",
        "- Nature\n  - Fern\n  - Vole\n- Pets\n  - Cat\n",
        "\uf0b7\tNature\no\tFern\no\tVole\n\uf0b7\tPets\no\tCat\n",
        '{"name": "Ours", "Nature": ["Fern", "Vole"], "Pets": ["Cat"]}',
    ],
)
def test_headings_may_be_as_a_word_processor_or_a_program_writes_them(text):
    assert read(text).deck.words == {"Nature": ["Fern", "Vole"], "Pets": ["Cat"]}


@pytest.mark.parametrize(
    "text",
    [
        "kiln - a hot oven\nferry - a boat, for cars\n",
        "1. **kiln** – a hot oven\n2. **ferry** – a boat, for cars\n",
        "kiln = a hot oven\nferry=a boat, for cars\n",
        "kiln: a hot oven\nferry: a boat, for cars\n",
        "kiln\ta hot oven\nferry\ta boat, for cars\n",
        "word\tmeaning\nkiln[sound:k.mp3]\ta hot oven\nferry\ta boat, for cars\n",
        "#separator:tab\n#html:true\n#deck column:1\n#tags column:4\n"
        "Ours\t<i>kiln</i>\ta hot<br>oven\tx\nOurs\tferry\ta&nbsp;boat, for cars\t\n",
        "| Term | Definition |\n|---|---|\n| kiln | a hot oven |\n| ferry | a boat, for cars |\n",
        '{"cards": [{"term": "kiln", "hint": "a hot oven"}, {"term": "ferry", "hint": "a boat, for cars"}]}',
        '{"kiln": "a hot oven", "ferry": "a boat, for cars"}',
    ],
)
def test_flashcards_give_words_with_hints(text):
    deck = read(text).deck
    assert (deck.words, deck.hints) == (
        {"": ["kiln", "ferry"]},
        {"kiln": "a hot oven", "ferry": "a boat, for cars"},
    )


@pytest.mark.parametrize("part", ["{0}:\n- {0}a\n- {0}b\n", "{0}: {0}a, {0}b\n"])
def test_subjects_may_head_their_answers(folder, part):
    subjects = ("Nature", *SUBJECTS)
    files = folder.load(folder.naming("".join(map(part.format, subjects)), "password"))
    assert cards_of(files, "password", "box") == {it: (f"{it}a", f"{it}b") for it in subjects}


def test_a_few_subjects_over_their_answers_are_played_in_a_mix(folder):
    folder.write("few.txt", "Our birds:\n- Robin\n- Wren\nOur fruit:\n- Fig\n")
    cards = cards_of(folder.load("password: {deck: [shipped, few.txt]}"), "password", "box")
    assert (cards["Our birds"], cards["Our fruit"], "Robin" in cards) == (("Robin", "Wren"), ("Fig",), False)


def test_subjects_may_be_sorted_under_a_few_headings(folder):
    subjects = tuple(f"Things on shelf {number}" for number in range(16))
    assert folder.deck(lines("Easy:", *subjects[:8], "Hard:", *subjects[8:]), "password") == subjects


def test_a_category_among_subjects_is_one_of_them(folder):
    subjects = ("Hot drinks", "Nature", *SUBJECTS)
    assert folder.deck(lines(*subjects), "password") == subjects


def test_repeats_are_found_across_a_large_list():
    words = [f"Word {number}" for number in range(2 * BATCH)]
    reading = read(lines(*words, *map(str.upper, words[::100])))
    assert (reading.deck.words[""], reading.notes) == (words, ("200 repeats are passed over",))


@pytest.mark.parametrize("text", ['```json\n["Oak", "Elm"]\n```', "```csv\nword,notes\nOak,x\nElm,y\n```"])
def test_a_list_may_be_in_a_fence(text):
    assert read(text).deck.words == {"": ["Oak", "Elm"]}


def test_a_mark_is_recorded_and_is_no_part_of_its_entry():
    deck = read(lines("Wellies [UK]", "Sidewalk [us]", "Oak", "Bonjour [FR]")).deck
    assert deck.words[""] == ["Wellies", "Sidewalk", "Oak", "Bonjour [FR]"]
    assert deck.regions == {"Wellies": "UK", "Sidewalk": "US"}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("item", [str, lambda word: {"Word": word, "banned": ["Beak", "Nest"]}])
def test_json_may_list_words_or_objects_with_a_word(item, indent):
    reading = read(json.dumps(list(map(item, BIRDS)), indent=indent))
    assert (reading.deck.words[""], reading.warnings) == (BIRDS, ())


def test_json_may_have_numbers_categories_and_answers():
    deck = read('[1984, {"word": "Fern", "category": "green"}, {"subject": "Pets", "answers": ["Cat"]}]').deck
    assert (deck.words, deck.answers) == ({"": ["1984"], "green": ["Fern"]}, {"Pets": ["Cat"]})


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('["Oak",\n"Elm"\n"Ash"]', "deck:3: is not sound JSON"),
        ('// exported\n["Oak"]', "deck:1: is not sound JSON"),
        ("[" * 100_000, "is JSON, but"),
    ],
    ids=["no comma", "a comment", "deep"],
)
def test_other_json_is_refused_with_the_shapes_that_are_read(text, fault):
    with pytest.raises(Mistake, match=r"a list of words, as .* or an object of lists") as refusal:
        read(text)
    assert fault in str(refusal.value)


@pytest.mark.parametrize(
    "value",
    [
        {"title": "Ours", "categories": [{"name": "Trees", "words": ["Ash", "Yew, old"]}]},
        [{"name": "First", "Category": "Trees", "entries": ["Ash", {"word": "Yew, old"}]}],
        {"Trees": {"words": ["Ash", "Yew, old"]}},
        {"category": "Trees", "words": ["Ash", "Yew, old"]},
    ],
)
def test_an_array_under_a_word_key_gives_a_word_each(value):
    assert read(json.dumps(value)).deck.words == {"Trees": ["Ash", "Yew, old"]}


@pytest.mark.parametrize("inner", ["o\t", "    - "])
@pytest.mark.parametrize("heading", ["Tools:", "## Tools"])
def test_under_a_marked_heading_a_bullet_is_a_word(heading, inner):
    deck = read(lines(heading, "• Saw", f"{inner}The rusty one", "• Axe")).deck
    assert deck.words == {"Tools": ["Saw", "The rusty one", "Axe"]}


@pytest.mark.parametrize(
    "text", ["• Pets\no\tCat\n• Ladle\n", "- Pets:\n  - Cat\n- Ladle", "Pets\n  • Cat\nLadle"]
)
def test_a_heading_in_an_outline_covers_only_what_is_under_it(text):
    assert read(text).deck.words == {"Pets": ["Cat"], "": ["Ladle"]}


def left_out(text):
    """What the grid says of each line that it does not play."""
    contents = open_file(text.encode(), "deck")
    _, (grid,) = read_as(contents, "deck", HEADINGS, Guesser(contents, "deck", HEADINGS).layout())
    return {row.line: " ".join(row.remarks) for row in grid.rows if row.remarks}


@pytest.mark.parametrize("text", ["[ ]\nFern\nVole\nMop", "=\n" + "".join(f"w{n} = x\n" for n in range(5))])
def test_a_line_that_is_all_marks_is_left_out_and_shown(text):
    assert left_out(text) == {1: "Left out: an empty entry."}


@pytest.mark.parametrize("bullet", ["• ", "•\t", "- ", "1. "])
@pytest.mark.parametrize("second", ["Puddings", "Nature"])
def test_a_plain_line_over_bullets_is_their_heading(bullet, second):
    text = lines("Our pets", f"{bullet}Cat", "", second, f"{bullet}Fig")
    assert read(text).deck.words == {"Our pets": ["Cat"], second: ["Fig"]}


def test_the_only_line_over_bullets_is_their_heading_too():
    assert read(lines("Holiday", "", "- Tent", "- Map")).deck.words == {"Holiday": ["Tent", "Map"]}


@pytest.mark.parametrize("title", ["Ours\n", "Our words", "## Ours"])
@pytest.mark.parametrize("names", [("Nature", "Object"), ("Pets:", "Kit:")])
def test_a_title_over_headings_is_left_out_and_asked_about(title, names):
    text = lines(title, names[0], "Vole", "Cat", "", names[1], "Mop", "Urn")
    reading = read(text)
    assert list(reading.deck.words.values()) == [["Vole", "Cat"], ["Mop", "Urn"]]
    assert (left_out(text), reading.is_unsure) == ({1: "Left out: a title."}, True)


@pytest.mark.parametrize(
    "text", ["Ours\n\nkiln\nferry\ntent", "Ours\nkiln - oven\nferry - boat\ntent - home"]
)
def test_a_first_line_that_is_unlike_all_the_rest_is_a_title(text):
    assert read(text).deck.words == {"": ["kiln", "ferry", "tent"]}


@pytest.mark.parametrize("names", [("Pets", "Tools"), ("FAUNA", "KIT"), ("Nature", "Tools")])
def test_plain_headings_are_those_that_stand_out_after_an_empty_line(names):
    deck = read(lines("Ours", "", names[0], "Vole", "Cat", "", names[1], "Mop", "Urn")).deck
    assert deck.words == {names[0]: ["Vole", "Cat"], names[1]: ["Mop", "Urn"]}


def test_blocks_whose_first_lines_do_not_stand_out_are_asked_about():
    reading = read(text := "Fauna\nVole\n\nKit\nMop\n")
    assert (reading.deck.words, reading.is_unsure) == ({"": ["Fauna", "Vole", "Kit", "Mop"]}, True)
    answer = Layout("", (Table(0, Split.BLOCKS, uses=(Use.WORDS, Use.CATEGORIES)),))
    assert read(text, answer).deck.words == {"Fauna": ["Vole"], "Kit": ["Mop"]}


@pytest.mark.parametrize("heading", ["{}", "{}:", "**{}**"])
def test_words_between_commas_may_be_under_headings(heading):
    text = lines(heading.format("Pets"), "cat, dog, yak, gnu", "", heading.format("Kit"), "mop, urn, peg")
    assert read(text).deck.words == {"Pets": ["cat", "dog", "yak", "gnu"], "Kit": ["mop", "urn", "peg"]}


@pytest.mark.parametrize(
    "form", ["{} {}\n", "1. {} - {}\n", "Q: {}\nA: {}\n\n", "{}\n{}\n", "{},{}\n", "{}\t{}\n"]
)
def test_an_answer_is_the_word_and_its_question_the_hint(form):
    hints = {"A kiln": "What fires pots?", "Peru": "Where is Lima?"}
    reading = read("".join(form.format(question, answer) for answer, question in hints.items()))
    assert (reading.deck.words, reading.deck.hints, reading.is_unsure) == ({"": list(hints)}, hints, True)


@pytest.mark.parametrize("entries", [["Who is it?", "Why me?", "Tea?"], ["Guess Who?", "Ludo", "Risk"]])
def test_questions_with_no_answers_are_entries(entries):
    assert read(lines(*entries)).deck.words == {"": entries}


def test_a_second_heading_may_be_far_down():
    text = lines("Pets", *(f"- Cat {n}" for n in range(300)), "Tools", "- Saw")
    assert list(read(text).deck.words) == ["Pets", "Tools"]


@pytest.mark.parametrize(
    "opening", ["Of course! Try these:", "Here are two birds:", "Good idea. Two follow."]
)
@pytest.mark.parametrize("item", ["{}. {}", "{}. **{}** – a bird"])
def test_sentences_round_a_list_are_left_out_and_shown(opening, item):
    items = [item.format(number, bird) for number, bird in enumerate(BIRDS, 1)]
    text = lines(opening, "", *items, "", "Shall I add more?", "Enjoy! 🎉")
    assert read(text).deck.words == {"": BIRDS}
    assert left_out(text) == dict.fromkeys((1, 10, 11), "Left out: a sentence outside the list.")


def test_a_sentence_over_headings_takes_none_of_them_with_it():
    text = lines("Try these two.", "Nature", "- Fern", "- Go away!", "Object", "- Mop")
    assert read(text).deck.words == {"Nature": ["Fern", "Go away!"], "Object": ["Mop"]}


def test_sentences_are_entries_in_a_list_with_no_bullets():
    entries = ["Mamma Mia!", "Jaws", "Who goes there?"]
    assert read(lines(*entries)).deck.words == {"": entries}


@pytest.mark.parametrize(
    "text",
    [
        "Puffin, Wren, Barn owl\nHeron, Swift, Rook\n",
        "Puffin, Wren, Barn owl, Heron,\nSwift, Rook",
        "Puffin, Wren, Barn owl, Heron, Swift,\nRook",
        "Puffin、Wren、Barn owl\nHeron，Swift，Rook\n",
    ],
)
def test_several_lines_may_have_words_between_commas(text):
    reading = read(text)
    assert reading.deck.words == {"": BIRDS}
    assert "split at its commas" in reading.warnings[0]


@pytest.mark.parametrize("comma", "、，")
def test_wide_commas_divide_one_line_but_no_cell_of_a_table(comma):
    assert read(comma.join(BIRDS)).deck.words == {"": BIRDS}
    for header in "word", "Nature,Object":
        deck = read(lines(header, f"a{comma}b{comma}c", f"d{comma}e{comma}f")).deck
        assert next(iter(deck.words.values())) == [f"a{comma}b{comma}c", f"d{comma}e{comma}f"]


def test_choosing_entries_between_commas_makes_a_word_of_each():
    contents = open_file(b"Puffin, Wren\nHeron, Swift\n", "deck")
    layout = Layout("", (Guesser(contents, "deck", HEADINGS).table(0, Split.ITEMS),))
    deck = read_as(contents, "deck", HEADINGS, layout)[0].deck
    assert deck.words == {"": ["Puffin", "Wren", "Heron", "Swift"]}


def test_a_colon_in_one_line_of_entries_makes_no_subject():
    entries = ["Jaws", "Mission: Impossible", "Up", "Elf"]
    assert read(", ".join(entries)).deck.words == {"": entries}


def test_only_the_line_that_begins_with_a_category_is_split():
    deck = read(lines("World: Peru, Chile", "Paris, France", "Nile")).deck
    assert deck.words == {"World": ["Peru", "Chile", "Paris, France", "Nile"]}


def test_among_headings_that_follow_gaps_a_category_with_no_gap_is_an_entry():
    deck = read(lines("Nature", "Fern", "", "Object", "Mop", "", "Random", "Action", "Luck")).deck
    assert deck.words == {"Nature": ["Fern"], "Object": ["Mop"], "Random": ["Action", "Luck"]}


def test_subjects_with_answers_may_be_taken_as_categories_with_words():
    layout = Layout("", (Table(0, Split.COLON, uses=(Use.CATEGORIES, Use.WORDS)),))
    deck = read("Pets: cat, guinea pig\nTools: saw\n", layout).deck
    assert deck.words == {"Pets": ["cat", "guinea pig"], "Tools": ["saw"]}


def test_a_joiner_is_shown_as_it_is_only_between_emoji():
    joined = ["👩\u200d👧", "🏳\ufe0f\u200d🌈"]
    assert read(lines(*joined, "a\u200db")).describe()[1] == '3 entries: "{}", "{}", "a\\u200db"'.format(
        *joined
    )


def test_a_short_first_line_of_plurals_is_words_too():
    assert read("cats, dogs, pigs\nfox, cow, hen").size == 6


def test_a_lone_category_over_bullets_may_have_a_title():
    assert read(lines("Our words", "Nature", "- Fern", "- Vole")).deck.words == {"Nature": ["Fern", "Vole"]}
