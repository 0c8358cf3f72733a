"""house-rules.yaml comes back as it was written, and a damaged line costs as little as it can."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sandless.cli.startup import DAMAGED_RULES
from sandless.files.state_files import HOUSE_RULES
from sandless.files.text import tidy
from sandless.settings import house_rules
from sandless.settings.house_rules import HEADING, read, write
from sandless.settings.rules import YAML_MERGE
from tests.scripted import open_box

RULES = {
    ("articulate", "handicaps", "ann", "seconds"): "5",
    ("articulate", "handicaps", "sam", "passes"): "2",
    ("articulate", "handicaps", "sam", "seconds"): "10",
    ("articulate", "names"): ", ".join(f"Zoë {number}" for number in range(30)),
    ("articulate", "passes_per_turn"): "unlimited",
    ("password", "letters"): None,
    ("password", "names"): ", ".join(f"Team: {number}'s" for number in range(14)),
    ("password", "turn_seconds"): "45",
    ("sound",): "loud",
    ("timer", "turn_seconds"): "90",
}
AS_WRITTEN = write(RULES)
WRAPPED = HEADING + yaml.safe_dump(yaml.safe_load(AS_WRITTEN), allow_unicode=True)  # as older boxes wrote it
each_file = pytest.mark.parametrize("text", [AS_WRITTEN, WRAPPED], ids=["unwrapped", "wrapped"])

DAMAGE = {
    "garbage": lambda indent, _: f"{indent}@%$ !!",
    "a word": lambda indent, _: f"{indent}garbage",
    "an open quote": lambda indent, rest: f'{indent}"{rest}',
    "an open bracket": lambda indent, rest: f"{indent}{rest.replace(':', ': [', 1)}",
    "a tab": lambda indent, rest: f"\t{rest}",
    "NULs": lambda indent, rest: f"{indent}{rest[0]}\0\0{rest[3:]}",
    "a lost byte": lambda indent, rest: f"{indent}{rest[0]}\ufffd{rest[2:]}",
    "a lost colon": lambda indent, rest: indent + rest.replace(":", ""),
}
PRINTABLE = st.text(st.characters().filter(str.isprintable) | st.sampled_from(" :#'\"-,[{<"))
AWKWARD = st.sampled_from(["<<", "null", "~", "", "Sam", "---", "- a", "a:", "x" * 200, "a b " * 60])
TEXT = PRINTABLE.filter(lambda text: "\ufffd" not in text) | AWKWARD
KEY = TEXT.map(lambda text: tidy(tidy(text).lower())).filter(lambda key: key != YAML_MERGE)  # as a rule's are


def values(text):
    rules, damaged = read(text, "rules")
    return {path: node.value for path, node in rules.items()}, damaged


@given(st.dictionaries(st.lists(KEY, min_size=1, max_size=4).map(tuple), st.none() | TEXT, max_size=6))
def test_any_rules_come_back(rules):
    sections = {path[:depth] for path in rules for depth in range(len(path))}
    rules = {path: text for path, text in rules.items() if path not in sections}
    assert values(write(rules)) == (rules, [])


@given(
    st.lists(
        st.sampled_from(["Ann", "it's", "a:", "#1", "- b", "---", "{", "a,", "\\"]), min_size=30, max_size=60
    )
)
def test_a_value_that_an_older_box_wrapped_comes_back_whatever_begins_its_lines(words):
    rules = {("password", "names"): " ".join(words)}
    text = yaml.safe_dump(yaml.safe_load(write(rules)))
    assert values(text) == (rules, [])
    assert values(f"@@@\n{text}") == (rules, [1])


@each_file
def test_a_sound_file_is_parsed_once(text, monkeypatch):
    calls, parse = [], house_rules.parse
    monkeypatch.setattr(house_rules, "parse", lambda *given, **how: calls.append(1) or parse(*given, **how))
    assert values(text) == (RULES, [])
    assert len(calls) == 1


def test_no_line_is_wrapped():
    assert len(AS_WRITTEN.splitlines()) == 1 + len(RULES) + 6 < len(WRAPPED.splitlines())


@pytest.mark.parametrize("above", ["", "@@@\n"])
@pytest.mark.parametrize("names", [" [Ann, Bob]", " [Ann,\n    Bob\n  ]", "\n  - Ann\n  # and\n  - Bob"])
def test_a_persons_list_stays_a_list_that_knows_its_lines(above, names):
    text = f"{above}# Ours\r\narticulate:\n  names:{names}\n  turn_seconds: 45"
    rules, damaged = read(text, "rules")
    assert damaged == [1] * bool(above)
    assert rules["articulate", "turn_seconds"] == (("rules", len(text.splitlines())), "45")
    assert [item.value for item in rules["articulate", "names"].value] == ["Ann", "Bob"]
    for item in rules["articulate", "names"].value:
        assert item.value in text.splitlines()[item.where.line - 1]


@each_file
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_line_costs_only_its_own_rule_or_section(text, damage):
    lines, path = text.split("\n"), ()
    for index, line in enumerate(lines[1:-1], 1):
        rest = line.lstrip()
        indent, key = line.removesuffix(rest), rest.partition(":")[0]
        path = (*path[: len(indent) // 2], key)
        if not key.isidentifier() or key == "Team" or 80 < len(line) < 100:
            continue  # part of a wrapped value
        rules, damaged = values(
            "\n".join([*lines[:index], DAMAGE[damage](indent, rest), *lines[index + 1 :]])
        )
        lost = path[:1] if damage == "a tab" and rest.endswith(":") else path  # its depth is not known
        assert {each: RULES[each] for each in RULES if each[: len(lost)] != lost}.items() <= rules.items(), (
            line
        )
        assert rules.items() <= RULES.items(), line
        assert path not in rules
        assert index + 1 in damaged


@each_file
@pytest.mark.parametrize("indent", range(2, 9))
@pytest.mark.parametrize("garbage", ["garbage", "'open", "[open", "\0\0", "\ufffd: \ufffd"])
def test_garbage_within_a_section_costs_nothing(text, indent, garbage):
    text = text.replace("unlimited\n", f"unlimited\n{' ' * indent}{garbage}\n")
    rules, damaged = values(text.replace("  letters: null\n", f"  letters: null\n{' ' * indent}{garbage}\n"))
    assert (rules, len(damaged)) == (RULES, 2)


def test_a_box_plays_by_a_damaged_files_sound_lines_and_keeps_one_copy_aside(folder, capsys):
    text = "articulate:\n  turn_seconds: '45'\n  @@@\n  passes_per_turn: some\ntimer:\n  turn_seconds: '90'\n"
    path = folder.write(f"state/{HOUSE_RULES}", text)
    for game, seconds in ("articulate", 45), ("timer", 90):
        with open_box(f"--game {game}", state=path.parent) as box:
            assert box.state.notices == (DAMAGED_RULES,)
            assert box.play("correct")["remaining"] == seconds - 0.5
        (copy,) = path.parent.glob("house-rules.damaged-*.yaml")
        assert copy.read_text() == path.read_text() == text
        said = f"was damaged at line 3, 4. Its other lines hold. A copy is kept as {copy.name}."
        assert said in capsys.readouterr().err


def test_garbage_at_the_margin_just_under_a_heading_costs_nothing():
    assert values("password:\n@@@\n  turn_seconds: '5'\n") == ({("password", "turn_seconds"): "5"}, [2])


@pytest.mark.parametrize(
    "heading", ["password", "@@@", "\0" * 9, " assword:", "      password:", "  \0" + "\0" * 9]
)
def test_the_rules_under_a_damaged_heading_do_not_pass_to_the_section_before(heading):
    text = f"articulate:\n  names: Ann\n{heading}\n  turn_seconds: '5'\nsound: loud\n"
    assert values(text) == ({("articulate", "names"): "Ann", ("sound",): "loud"}, [3, 4])


def test_a_file_that_is_cut_anywhere_keeps_its_whole_lines_and_no_half_value():
    for end in range(len(HEADING), len(AS_WRITTEN)):
        text = AS_WRITTEN[:end]
        if text.endswith(("\n", " ", "'")) and not text.endswith(": "):
            continue  # nothing shows that it was cut
        rules, damaged = values(text)
        assert rules.items() <= RULES.items(), text
        assert len(rules) == sum(not line.endswith(":") for line in text.split("\n")[1:-1])
        assert damaged == [text.count("\n") + 1]


@pytest.mark.parametrize("garbage", ["x\n", "a: '\n", "[", " ", "- a\n", ": ", "\0", "a:\n"])
def test_the_work_on_256_kb_of_garbage_is_bounded(garbage, monkeypatch):
    calls, parse = [], house_rules.parse
    monkeypatch.setattr(house_rules, "parse", lambda *given, **how: calls.append(1) or parse(*given, **how))
    rules, _ = values("sound: loud\n" + garbage * (256 * 1024 // len(garbage)) + "@")
    assert rules == {("sound",): "loud"}
    assert len(calls) <= 1 + house_rules.MOST_PARSES
