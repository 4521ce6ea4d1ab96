"""The key `language`, which every product takes."""

from dataclasses import replace
from typing import Annotated, Any

from fab.core.language import ENGLISH, languages
from fab.inputs.config.fields import choice, normalise_word
from fab.inputs.config.spec import Option, Spec, key

# A language may also be given by its own name, or as a system names it: `Deutsch`, `de-AT`.
_CODES = {normalise_word(name): code for code, name in languages().items()}
_code = choice(*languages())


def find_language(typed: str) -> str | None:
    """Return the code of the language that `typed` names, if fab has it."""
    tag = typed.strip().replace("-", "_").casefold()
    known = {code.casefold(): code for code in languages()}
    return known.get(tag) or known.get(tag.partition("_")[0]) or _CODES.get(normalise_word(typed))


_language = replace(
    _code,
    read=lambda typed: _code.read(find_language(typed) or typed),
    schema=_code.schema | {"x-names": languages()},
)


class LanguageKey(Spec):
    """The base of a product's spec."""

    language: Annotated[str, _language] = key(
        ENGLISH,
        "Language of the files",
        "The language of the parts, pages and worksheets. Your own words stay as you typed them.",
        Option("--language", "|".join(languages())),
    )

    def as_recorded(self) -> dict[str, Any]:
        """English gives the same bytes whether or not it was asked for."""
        recorded = super().as_recorded()
        if self.language == ENGLISH:
            recorded.pop("language", None)
        return recorded
