"""A made-up language with no Latin letters, in which any English that is left stands out.

It takes the place of German, so its numbers have decimal commas and a space before the % sign.
"""

import io
import re

import lxml.html
from pypdf import PdfReader

import fab
from fab.render.text.lettering import Typeface
from translations.check import as_tuple
from translations.extract import extract_texts
from translations.update import catalog_bytes, new_catalog

CODE = "de"
_LATIN, _CYRILLIC = "abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper())
_KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)s|`[^`]*`|<code>.*?</code>|<[^<>]*>|&#?\w+;)")
# Config keys, commands, addresses and the names of files stay as they are.
_CODE_OR_FILE = re.compile(
    r"`[^`]*`|https?://\S+|[\w*/-]+\.(?:[a-z][a-z0-9]{1,4}|3mf)\b|[a-z]+-\d+"
)
# An English word, an English decimal point, or a percentage with no space.
_ENGLISH = re.compile(r"[A-Za-z]{2,}|(?<![\d.])(?:0\.\d+|\d+\.(?:\d{1,2}|\d{4,}))(?![\d.]?\d)|\d%")
# Units, formats and the words of Babel's lists.
_NEUTRAL = "fab mm cm in kg ml MPa MB SVG DXF PDF STL STEP MF PNG CSV YAML PLA PETG und oder"
_SPOKEN = "//@aria-label | //@alt | //@title | //@placeholder"


def make_up(text):
    pieces = _KEPT.split(text)
    return "".join(piece if n % 2 else _make_up_words(piece) for n, piece in enumerate(pieces))


def _make_up_words(words):
    """A translator also rewrites the figures that stand in a sentence."""
    words = re.sub(r"(?<=\d)%", "\xa0%", re.sub(r"(?<=\d)\.(?=\d)", ",", words))
    return words.translate(_LETTERS)


def write_catalogue(folder):
    catalog = new_catalog(CODE)
    for message in extract_texts():
        if message.id:
            forms = tuple(map(make_up, as_tuple(message.id)))
            string = forms if message.pluralizable else forms[0]
            catalog.add(message.id, string, message.locations, context=message.context)
    (folder / f"{CODE}.po").write_bytes(catalog_bytes(catalog))
    return folder


def english_in(texts, allowed=""):
    """Return each text that has English in it, other than the words of `allowed`."""
    known = {*_NEUTRAL.split(), *_ENGLISH.findall(allowed)}
    found = {}
    for text in texts:
        words = [w for w in _ENGLISH.findall(_CODE_OR_FILE.sub(" ", text)) if w not in known]
        if words:
            found[f"{' '.join(words[:6])}: {' '.join(text.split())[:100]}"] = None
    return list(found)


def texts_of_page(html):
    """Return what a page shows or a screen reader says, for the command line and for the app."""
    page = lxml.html.fromstring(re.sub(r"<!--app (.*?)-->", r"\1", html, flags=re.DOTALL))
    shown = "//text()[not(ancestor::script | ancestor::style | ancestor::code | ancestor::pre)]"
    return list(map(str, page.xpath(f"{shown} | {_SPOKEN}")))


def texts_of_pdf(content):
    reader = PdfReader(io.BytesIO(content))
    lines = [line for page in reader.pages for line in page.extract_text().splitlines()]
    return [*lines, reader.metadata.title or "", *(entry.title for entry in reader.outline)]


class MadeUpLanguage:
    """Builds in the made-up language, and lists the English that is left."""

    def __init__(self, folder, monkeypatch):
        monkeypatch.setenv("FAB_LOCALE_FOLDER", str(folder))
        # Lettering is written as outlines, so its words are caught on their way in.
        self.lettered, draw = [], Typeface._row
        monkeypatch.setattr(
            Typeface, "_row", lambda *given: self.lettered.append(given[2]) or draw(*given)
        )

    def build(self, product, config=None):
        self.lettered.clear()
        return fab.build(product, (config or {}) | {"language": CODE})

    def english_left(self, product, config=None, allowed=""):
        """Return the English on its parts, pages and PDFs, and in its summary and warnings.

        Args:
            allowed: The user's own words, and names that no language changes.
        """
        result = self.build(product, config)
        texts = {"lettering": self.lettered, "summary": result.summary}
        texts["warnings"] = [problem.message for problem in result.problems]
        for name, content in result.files.items():
            if name.endswith(".html"):
                assert f'<html lang="{CODE}"' in content.decode(), name
                texts[name] = texts_of_page(content.decode())
            elif name.endswith(".pdf"):
                texts[name] = texts_of_pdf(content)
        return [f"{name}: {left}" for name in texts for left in english_in(texts[name], allowed)]
