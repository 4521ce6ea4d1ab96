"""Messages as data: how they are filled in, and that every catalogue fits its callers."""

import ast
import importlib
import json
import pickle
import re
from fractions import Fraction
from pathlib import Path
from string import Formatter

import numpy as np
import pytest

import fab
from fab.cli.style import TerminalStyle
from fab.core.problem import Message
from fab.core.wording import Remedy, fill
from fab.inputs.config.spec import Option

SOURCE = Path(fab.__file__).parent
CATALOGUES = {
    ".".join(("fab", *path.relative_to(SOURCE).with_suffix("").parts)): path
    for path in sorted(SOURCE.rglob("messages.py"))
}
MESSAGES = {
    f"{module}.{name}": message
    for module in CATALOGUES
    for name, message in vars(importlib.import_module(module)).items()
    if isinstance(message, Message)
}
EXAMPLE = Message("example", "{count} are {size:mm}: write {remedy}", "one is {size:mm}")


@pytest.mark.parametrize(
    ("text", "value", "filled"),
    [
        ("{x:quoted}", "a`b{c}\x1b", "'a`b{c}\\x1b'"),
        ("{x:,}", 1500, "1,500"),
        ("{x:number}", Fraction(1, 4), "0.25"),
        ("{x:mm}", 457.2004, "457.2 mm"),
        ("{x:and}", [1], "1"),
        ("{x:quoted or}", "abc", "'a', 'b' or 'c'"),
        ("{x:list}", [1, 2], "1, 2"),
        ("{x}", Remedy("skip", ("3", "8")), "`skip: [3, 8]`"),
    ],
)
def test_a_placeholder(text, value, filled):
    assert fill(text, {"x": value}) == filled


def test_a_problem_keeps_values_and_remedies_apart():
    problem = EXAMPLE(count=np.int64(2), size=Fraction(3), remedy=Remedy("", "4")).at(key="bed")
    problem = pickle.loads(pickle.dumps(problem))
    assert json.loads(json.dumps(problem.values)) == {"count": 2, "size": "3"}
    assert problem.remedies == (Remedy("bed", "4"),)
    assert str(problem) == "bed: 2 are 3 mm: write 4"
    assert EXAMPLE(count=1, size=3).message == "one is 3 mm"


def test_a_terminal_shows_a_remedy_as_an_option_and_leaves_users_text_alone():
    style = TerminalStyle({"bed": Option("--bed", "WxH"), "tune": Option("--tune")})
    values = {"a": Remedy("bed", "9 x 9"), "b": Remedy("tune", "yes"), "c": "`bed`"}
    assert fill("{a} {b} `bed` {c}", values, style) == (
        '`bed: 9 x 9` (--bed "9 x 9") `tune: yes` (--tune) `bed` (--bed) `bed`'
    )


def placeholders(message):
    texts = filter(None, (message.text, message.singular, message.terminal, message.form))
    names = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}
    return names | ({"count"} if message.singular else set())


def uses(path):
    """Each message that a module names, with the call that fills it if that is right there."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    nodes = list(ast.walk(tree))
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        name = imported.get(node.id) if isinstance(node, ast.Name) else None
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            name = f"{imported.get(node.value.id)}.{node.attr}"
        if name in MESSAGES:
            yield name, calls.get(node)


def test_every_message_is_used_and_is_given_its_values():
    found = [use for path in SOURCE.rglob("*.py") for use in uses(path)]
    assert set(MESSAGES) - {name for name, _ in found} == set()
    given = [(name, {word.arg for word in call.keywords}) for name, call in found if call]
    lacking = [n for n, words in given if None not in words and placeholders(MESSAGES[n]) - words]
    assert lacking == []


def test_messages_are_worded_only_in_catalogues():
    others = set(SOURCE.rglob("*.py")) - {*CATALOGUES.values(), SOURCE / "core" / "problem.py"}
    assert [path for path in others if re.search(r"\bMessage\(", path.read_text("utf-8"))] == []


def test_codes_are_short_names_and_backticks_come_in_pairs():
    for name, message in MESSAGES.items():
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+){0,4}", message.code), name
        for text in filter(None, (message.text, message.singular, message.terminal, message.form)):
            assert text.count("`") % 2 == 0, name
