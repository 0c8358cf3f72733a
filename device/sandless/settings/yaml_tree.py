"""YAML to a tree that knows its lines. Scalars stay text: `No` is a name, and `off` a volume."""

import re
from typing import Any, NamedTuple

import yaml

from sandless.files.mistakes import Findings, Mistake, Where, quoted
from sandless.files.text import KB, tidy

DEEPEST = 20
LARGEST_EXPANSION = 512 * KB  # in characters, with every alias written out
NULLS = {"", "~", "null", "Null", "NULL"}
TOO_LARGE = f"has aliases that expand past the limit of {LARGEST_EXPANSION // KB} KB. Write fewer."
NO_ANCHOR = "has an alias that refers to nothing above it. Write the value out."
NO_SPACE = "Put a space after the colon, as in `name: value`."


def lacks_a_space(text: str) -> bool:
    """Whether it begins as `name:value`, which YAML takes for one word."""
    return re.match(r"\s*[\w-]+:\S", text) is not None


class Node(NamedTuple):
    where: Where  # of its key, if it has one
    value: "str | list[Node] | dict[str, Node] | None"


def parse(text: str, file: str, findings: Findings, first_line: int = 1) -> Node:
    """The text's tree, with its keys in lower case and its nodes' lines counted from `first_line`.

    Broken YAML gives the sections before the break, which may name the OLED.
    """
    text = text.replace("\u00a0", " ")  # as pasted from a web page; YAML takes it for a letter
    roots, parents = dict[yaml.Node, None](), list[yaml.Node]()
    built, size = dict[yaml.Node, tuple[Node, int] | None](), 0

    class Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
        ascend_resolver = parents.pop

        def descend_resolver(self, parent: Any, _index: object) -> None:
            parents.append(parent)
            if len(parents) == 2 and isinstance(parent, yaml.MappingNode):
                roots[parent] = None  # now, since a break would lose it
            elif len(parents) > DEEPEST:  # before the C stack overflows
                raise yaml.MarkedYAMLError(problem="nesting", problem_mark=parent.start_mark)

    def build(node: Any, holder: Where) -> Node:
        nonlocal size
        where, value, before = Where(file, first_line + node.start_mark.line), node.value, size
        if (size := size + (alias[1] if (alias := built.get(node)) else len(value))) > LARGEST_EXPANSION:
            raise Mistake(holder, TOO_LARGE)
        if isinstance(value, str):
            return Node(where, value if node.style or value not in NULLS else None)
        if alias:
            return alias[0]
        if node in built:
            raise Mistake(holder, NO_ANCHOR)
        built[node] = None
        if isinstance(node, yaml.MappingNode):
            pairs = [(key := build(name, where), build(inner, key.where)) for name, inner in value]
            result = Node(where, _section(pairs, findings))
        else:
            result = Node(where, [build(item, where) for item in value])
        built[node] = result, size - before
        return result

    try:
        roots.update((root, None) for root in yaml.compose_all(text, Loader))
    except yaml.MarkedYAMLError as error:
        findings.refuse(*_explain(error, text, file))
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # the last two are from impossible escapes
        line = text.encode()[: getattr(error, "position", 0)].count(b"\n") + 1
        findings.refuse(Where(file, line), "has a character that YAML does not allow. Retype this line.")
    try:
        documents = [node for root in roots if (node := build(root, Where(file))).value is not None]
    except Mistake as mistake:
        findings.mistakes.append(mistake)
        documents = []
    if documents[1:]:
        findings.refuse(documents[1].where, 'starts a second document. Remove the "---" above it.')
    return documents[0] if documents else Node(Where(file, 1), {})


def _section(pairs: list[tuple[Node, Node]], findings: Findings) -> dict[str, Node]:
    entries, merged = dict[str, Node](), dict[str, Node]()
    for (where, key), (_, value) in pairs:
        if not isinstance(key, str):
            findings.refuse(where, "has a key that is not a name. Write it as `name: value`.")
        elif key == "<<":
            for source in [each.value for each in value] if isinstance(value, list) else [value]:
                if isinstance(source, dict):
                    merged.update({name: node for name, node in source.items() if name not in merged})
                else:
                    findings.refuse(where, "merges something that is not a section. Write it out.")
        elif (name := tidy(key).lower()) in entries:
            first = entries[name].where.line
            findings.refuse(where, f"{quoted(name)} is given twice, first on line {first}. Keep one.")
        else:
            entries[name] = Node(where, value)
    return entries | {name: node for name, node in merged.items() if name not in entries}


def _explain(error: yaml.MarkedYAMLError, text: str, file: str) -> tuple[Where, str]:
    lines, context, problem = text.split("\n"), error.context or "", error.problem or ""
    line = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    where, cure = Where(file, line + 1), "Check the indentation, and that a space follows each colon."
    if re.match(r"\s*\t", lines[line]):
        return where, "is not valid YAML: it has a tab. Use spaces instead."
    if "nesting" in problem:  # from our loader, or from a build of libyaml that looks ahead and objects first
        return where, f"is nested more than {DEEPEST} deep. No setting needs more than 5 levels."
    if isinstance(error, yaml.composer.ComposerError):
        return where, "gives two anchors one name. Rename one." if context else NO_ANCHOR
    for number in range(line + 1):  # the parser trips only on a later line
        if lacks_a_space(lines[number]) and re.search("simple key|mapping values", context + problem):
            return Where(file, number + 1), f"is not valid YAML. {NO_SPACE}"
    if error.context_mark and re.search("flow|quoted|simple key", context):
        where = Where(file, error.context_mark.line + 1)
        cure = "Close each bracket and quote, and put a colon after each key."
        if "quoted" in context and "\\" in lines[line]:
            cure = "Put single quotes round anything that has a backslash."
    elif "token" in context:
        cure = "Put quotes round a value that begins with a symbol, or remove the line."
    return where, f"is not valid YAML: {problem}. {cure}"
