"""Words errors, warnings, help and summaries for someone at a form, who sees titles, not keys."""

import copy
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from fab.app.choice_names import choice_names
from fab.app.gallery import jobs_of
from fab.app.keys import Key, find_key, key_tree, walk_keys
from fab.core.formats import localise, number
from fab.core.language import current_language, languages, use_language
from fab.core.problem import Problem
from fab.core.question import Answer
from fab.core.units import INCH
from fab.core.wording import Remedy, Style, _, fill, labelled, pgettext, restyle
from fab.inputs.class_lists.headings import heading_words
from fab.inputs.config.colour_names import CSS_NAMES
from fab.inputs.config.fields import normalise_word
from fab.inputs.config.spec import Option
from fab.products import PRODUCTS
from fab.products.app_job import LARGEST_UPLOAD, TYPED_FILE, Job

_YES_OR_NO = ("yes", "no")
# A plain word, which a file's name is not.
_FIRST_WORD = re.compile(r"^([¿¡]?)(?!fab\b)([^\W\d_]+(?:[-’][^\W\d_]+)*)(?=[\s,:])")
_NUMERIC_KINDS = ("length", "size", "number")
# With a comma, 1.125 could be read as over a thousand. static/words.js has the same rule.
_PLAIN_DECIMAL = re.compile(r"(?<![\d.,])(?![1-9]\d{0,2}\.\d{3}(?!\d))\d*\.\d+(?![\d.,])")


@dataclass(frozen=True)
class FormStyle(Style):
    """Names each key by its title in a job's form, and shows lengths in the user's unit.

    Attributes:
        unit: `mm` or `in`.
        subject: The dotted key that the text is about. Its neighbours and its choices are meant
            before any others of the same name.
        language: That of the form, and so of its titles and choices. The sentences around them
            are in the language in use, which on a design's page may be another.
    """

    product: str
    job: Job
    unit: str = "mm"
    subject: str = ""
    language: str = field(default_factory=current_language)

    reader = "form"

    def code(self, text: str) -> str:
        if text.startswith("fab ") and (product := text.split(" ")[1]) in PRODUCTS:
            return _in_quotes(self._translate(jobs_of(product)[0].title))
        if text.startswith("--") and (setting := self._setting_of(text)):
            return self.code(setting)
        name, _colon, value = text.partition(": ")
        if value and (dotted := self._find(name)):
            shown = self._value_name(dotted, value.strip("[]"))
            return _in_quotes(labelled(self._title(dotted), shown))
        if choice := self._choice_name(_without_positions(self.subject), text):
            return _in_quotes(choice)
        if dotted := self._find(text):
            return _in_quotes(self._title(dotted))
        choice = next(filter(None, (self._choice_name(each, text) for each in self._keys)), None)
        return _in_quotes(choice) if choice else text.strip("[]")

    def remedy(self, remedy: Remedy) -> str:
        if remedy.key:
            return self.code(f"{remedy.key}: {remedy.typed}")
        return self._value_name(_without_positions(self.subject), remedy.typed)

    def length(self, millimetres: float) -> str:
        """Add the millimetres to inches that are rounded, since a limit must be exact."""
        if self.unit == "mm":
            return super().length(millimetres)
        inches = millimetres / INCH
        if abs(inches - round(inches, 4)) < 1e-9:
            return f"{number(round(inches, 4))} in"
        return f"{number(float(f'{inches:.3g}'))} in ({super().length(millimetres)})"

    def form_keys(self) -> Key:
        """Return the product's tree of keys, with this form's titles, help and names of choices."""
        tree = copy.deepcopy(key_tree(self.product))
        for dotted, key in walk_keys(tree):
            key.update(title=self._title(dotted), description=self._help(dotted))
            if "enum" in (choice := key.get("item", key)):
                choice["x-names"] = self._choices(dotted)
            if key["kind"] == "dice":
                key["x-colours"] = CSS_NAMES
            if dotted == "sectors" and self.job.noun == "name":
                key["x-headings"] = heading_words()
        language = tree["keys"]["language"]
        language["default"] = None
        language["x-names"][""] = _("As the app ({language})", language=languages()[self.language])
        return tree

    def summary_line(self, line: str) -> str:
        return _name_typed_file(restyle(line, self))

    def describe(self, problem: Problem) -> dict[str, Any]:
        """Return an error or a warning as the page takes it, with the remedies that it can set."""
        key = (problem.key or "").replace("_", "-")
        style = replace(self, subject=key)
        remedies = [replace(each, key=each.key.replace("_", "-")) for each in problem.remedies]
        settable = [each for each in remedies if find_key(key_tree(self.product), each.key)]
        described = describe_problem(problem, style) | {
            "key": key or None,
            "title": self._title(found) if (found := self._find(key)) else None,
        }
        if problem.question:
            answers = list(map(style._describe_answer, problem.question.answers))
            return described | {"question": {"rows": problem.question.rows, "answers": answers}}
        return described | {"remedies": [style.describe_remedy(remedy) for remedy in settable]}

    def _describe_answer(self, answer: Answer) -> dict[str, Any]:
        return {
            "text": describe_problem(answer.reading, self)["text"],
            "settings": list(map(self._describe_setting, answer.settings)),
            "columns": answer.columns,
            "lines": answer.lines,
        }

    def describe_remedy(self, remedy: Remedy) -> dict[str, Any]:
        dotted = _without_positions(remedy.key)
        value = self._value_name(dotted, remedy.typed.strip("[]"))
        # A length says what it is, but a bare number or a yes does not.
        is_plain = remedy.key == self.subject and self._keys[dotted]["kind"] in ("length", "size")
        text = (
            pgettext("button", "Use {length}", length=value)
            if is_plain
            else pgettext(
                "button", "Set “{title}” to {value}", title=self._title(dotted), value=value
            )
        )
        return {"text": text, "settings": [self._describe_setting(remedy)]}

    def _describe_setting(self, remedy: Remedy) -> dict[str, Any]:
        option = self._options.get(remedy.key)
        clears = option.clears if option and not option.spares(remedy.typed) else ()
        return {
            "key": remedy.key,
            "value": remedy.value,
            "clears": [name.replace("_", "-") for name in clears],
        }

    def _setting_of(self, words: str) -> str | None:
        """Return the key or the line of a config that an option, such as `--share 2`, sets."""
        flag, _space, value = words.partition(" ")
        for key, option in self._options.items():
            if option.flag == flag:
                value = value.strip('"') if option.metavar else option.sets
                return f"{key}: {value}" if value else key
        return None

    @cached_property
    def _options(self) -> dict[str, Option]:
        options = PRODUCTS[self.product].spec.options()
        return {key.replace("_", "-"): option for key, option, _field in options}

    @cached_property
    def _keys(self) -> dict[str, Key]:
        return dict(walk_keys(key_tree(self.product)))

    def _title(self, dotted: str) -> str:
        return self._translate(
            self.job.labels.get(dotted) or self._keys[dotted].get("title", dotted)
        )

    def _help(self, dotted: str) -> str:
        style = replace(self, subject=dotted)
        if dotted in self.job.help:
            values = {"megabytes": LARGEST_UPLOAD // 10**6}
            return fill(self._translate(self.job.help[dotted]), values, style)
        return restyle(self._translate(self._keys[dotted].get("description", "")), style)

    def _translate(self, text: str) -> str:
        with use_language(self.language):
            return _(text)

    def _choices(self, dotted: str) -> dict[str, str]:
        """Return the name of each of a key's choices, by its word."""
        key = self._keys.get(dotted, {})
        key = key.get("item", key)
        if "enum" not in key:
            return {}
        if dotted == "language":
            return languages()
        with use_language(self.language):
            declared = {word: _capitalise(_(name)) for word, name in key.get("x-names", {}).items()}
            names = choice_names(dotted.rpartition(".")[2])
        return {word: names.get(word, word) for word in map(str, key["enum"])} | declared

    def _choice_name(self, dotted: str, typed: str) -> str | None:
        """Return the name of a yes, a no or one of a key's choices, or None for any other text."""
        if typed in _YES_OR_NO:
            with use_language(self.language):
                return _("Yes") if typed == "yes" else _("No")
        if "enum" not in self._keys.get(dotted, {}):
            return None
        names = {normalise_word(word): name for word, name in self._choices(dotted).items() if word}
        return names.get(normalise_word(typed))

    def _value_name(self, dotted: str, value: str) -> str:
        key = self._keys.get(dotted, {})
        if "x-shorthand" in key:
            return self._value_name(f"{dotted}.{key['x-shorthand']}", value)
        if key.get("kind") in _NUMERIC_KINDS:
            return _PLAIN_DECIMAL.sub(lambda decimal: localise(decimal[0]), value)
        return self._choice_name(dotted, value) or value

    def _find(self, name: str) -> str | None:
        """Return the full dotted name of the key that a text means by `name`."""
        name = _without_positions(name)
        group = _without_positions(self.subject).rpartition(".")[0]
        nested = (dotted for dotted in self._keys if dotted.endswith(f".{name}"))
        return next(
            (each for each in (f"{group}.{name}", name, *nested) if each in self._keys), None
        )


class _NoFormStyle(Style):
    """For a problem that belongs to no form, such as a file that cannot be opened."""

    reader = "form"

    def code(self, text: str) -> str:
        return _in_quotes(text)


def describe_problem(problem: Problem, style: Style | None = None) -> dict[str, Any]:
    """Return a problem as the page takes it, in the language in use, with no field or remedies."""
    style = style or _NoFormStyle()
    problem = problem.in_language(current_language())
    text = _name_typed_file(problem.with_place(style) if problem.file else problem.worded(style))
    text = _FIRST_WORD.sub(lambda start: start[1] + _capitalise(start[2]), text)
    text = text if text.endswith((".", "?", "!")) else f"{text}."
    return {"code": problem.code, "text": text, "key": None, "title": None, "remedies": []}


def _name_typed_file(text: str) -> str:
    """The user never chose that file's name, and would not know it."""
    if text.startswith(TYPED_FILE):
        name = pgettext("in place of a file's name", "What you typed")
        text = name + text.removeprefix(TYPED_FILE)
    return text.replace(TYPED_FILE, pgettext("in place of a file's name", "what you typed"))


def _in_quotes(text: str) -> str:
    return _("“{text}”", text=text)


def _capitalise(text: str) -> str:
    """Leave a name such as xTool as it is."""
    return text[0].upper() + text[1:] if text[:2].islower() else text


def _without_positions(dotted: str) -> str:
    return ".".join(step for step in dotted.split(".") if not step.isdecimal())
