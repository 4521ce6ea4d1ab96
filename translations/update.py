"""Works out what the catalogues and their index should hold, from the code as it is now."""

import json
from io import BytesIO

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from fab.core.language import ENGLISH, LOCALE
from translations.extract import TYPED

_HEADER = """\
# fab in {name}. docs/translating.md is the translator's guide, with the glossary.
# This translation is not yet checked by a native speaker."""


def read_catalogs() -> dict[str, Catalog]:
    paths = sorted(LOCALE.glob("*.po"))
    return {path.stem: read_po(BytesIO(path.read_bytes()), path.stem) for path in paths}


def new_catalog(code: str) -> Catalog:
    header = _HEADER.format(name=Locale.parse(code).english_name)
    return Catalog(code, header_comment=header, project="fab", fuzzy=False)


def update_catalog(catalog: Catalog, template: Catalog) -> None:
    """Add new texts and drop unused ones. A text that changed keeps its translation, as fuzzy."""
    catalog.update(template, update_creation_date=False)
    for message in catalog:
        # Babel guesses these from any percent sign or brace. `check.py` knows each text's syntax.
        message.flags -= {"python-format", "python-brace-format"}


def catalog_bytes(catalog: Catalog) -> bytes:
    """Write a catalogue with no wrapping and no line numbers, so that its diffs are small."""
    file = BytesIO()
    write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    return file.getvalue()


def index_bytes(catalogs: dict[str, Catalog]) -> bytes:
    """Write the languages' names, and the words that users type in any of them."""
    names = {code: str(Locale.parse(code).display_name) for code in (ENGLISH, *catalogs)}
    typed: dict[str, list[str]] = {}
    for catalog in catalogs.values():
        for message in catalog:
            if message.context == TYPED and message.string and not message.fuzzy:
                words = (word.strip() for word in str(message.string).split("|"))
                typed.setdefault(str(message.id), []).extend(filter(None, words))
    languages = {code: name[0].upper() + name[1:] for code, name in names.items()}
    index = {"languages": languages, "typed": typed}
    return (json.dumps(index, ensure_ascii=False, indent=1) + "\n").encode()
