"""Unicode rules for lettering: words, graphemes, direction, and a free font for each script."""

import re
import unicodedata
from collections.abc import Sequence

from fab.core.formats import join_list

NO_BREAK_SPACES = "\u00a0\u202f"

# People type `Perdu !`, `50 %` and `« Oui »` with plain spaces, at which no line may end either.
_WORD = re.compile(rf"(?:«\s+(?=[^\s»])|\s+[!?:;»%€]+(?!\w)|[\S{NO_BREAK_SPACES}])+")
_JOINER = "\u200d"
_AS_EMOJI, _AS_TEXT = "\ufe0f", "\ufe0e"
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_PICTOGRAPHS = range(0x1F000, 0x1FB00)
_LEFTWARD = ("R", "AL")
# Codes that open and close a stretch of another direction. A label is too short to need them.
_EMBEDDINGS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI", "BN")

# By the first word of a character's Unicode name.
_NOTO_SANS = (
    *("ADLAM", "ARABIC", "ARMENIAN", "BALINESE", "BENGALI", "CHEROKEE", "DEVANAGARI", "ETHIOPIC"),
    *("GEORGIAN", "GUJARATI", "GURMUKHI", "HEBREW", "JAVANESE", "KANNADA", "KHMER", "LAO"),
    *("MALAYALAM", "MONGOLIAN", "MYANMAR", "ORIYA", "SINHALA", "SYRIAC", "TAMIL", "TELUGU"),
    *("THAANA", "THAI", "TIFINAGH", "VAI", "YI"),
)
_HAN = ("CJK", "IDEOGRAPHIC", "FULLWIDTH")
_FREE_FONTS = {
    **{script: f"Noto Sans {script.title()}" for script in _NOTO_SANS},
    **dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HALFWIDTH"), "Noto Sans JP"),
    **dict.fromkeys(("LATIN", "GREEK", "CYRILLIC"), "Noto Sans"),
    "BOPOMOFO": "Noto Sans TC",
    "CANADIAN": "Noto Sans Canadian Aboriginal",
    "HANGUL": "Noto Sans KR",
    "MATHEMATICAL": "Noto Sans Math",
    "TIBETAN": "Noto Serif Tibetan",
}


def split_words(text: str) -> list[str]:
    """Split text at the spaces where a line may end."""
    return [word.strip() for word in _WORD.findall(text) if not word.isspace()]


def graphemes(text: str) -> list[str]:
    """Split text into letters with their accents, and emoji with their parts."""
    found: list[str] = []
    for character in text:
        attached = (
            unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
            or ord(character) in _SKIN_TONES
        )
        joined = found and found[-1].endswith(_JOINER) and is_emoji(found[-1])
        if found and (attached or joined) and character not in _DIRECTION_MARKS:
            found[-1] += character
        else:
            found.append(character)
    return found


def is_emoji(cluster: str) -> bool:
    """Whether a phone would show this as a picture, not as a sign in the text's own font."""
    first = cluster[0]
    wide_symbol = unicodedata.category(first) == "So" and unicodedata.east_asian_width(first) == "W"
    pictured = wide_symbol or ord(first) in _PICTOGRAPHS or _AS_EMOJI in cluster
    return pictured and _AS_TEXT not in cluster


def split_off_emoji(text: str) -> tuple[str, str | None]:
    """Split off the emoji, where there is just one and it comes first or last."""
    pieces = graphemes(text)
    found = [piece for piece in pieces if is_emoji(piece)]
    if len(found) == 1 and found[0] in (pieces[0], pieces[-1]):
        return text.replace(found[0], "").strip(), found[0]
    return text, None


def script(character: str) -> str:
    """Return its script, such as `LATIN` or `THAI`: the first word of its Unicode name."""
    return unicodedata.name(character, "").partition(" ")[0]


def suggest_font(character: str) -> str | None:
    """The name of an openly licensed font for this character's script."""
    if script(character) in _HAN:
        return join_list(["Noto Sans SC", "TC", "JP"], "or")
    return _FREE_FONTS.get(script(character))


def is_right_to_left(text: str) -> bool:
    """Whether the first letter is of a script such as Arabic or Hebrew."""
    directions = map(unicodedata.bidirectional, text)
    return (
        next((direction for direction in directions if direction in ("L", *_LEFTWARD)), "L") != "L"
    )


def visual_order(pieces: Sequence[str], leftward: bool) -> list[tuple[int, int]]:
    """Order clusters as they are seen, by the Unicode Bidirectional Algorithm (UAX #9).

    Each is given as its index and its level. An odd level reads leftward. `leftward` is the
    direction of the whole label.
    """
    # An emoji that is newer than Python has no direction yet, and is as neutral as the rest.
    directions = [unicodedata.bidirectional(piece[0]) or "ON" for piece in pieces]
    if not leftward and not any(direction in (*_LEFTWARD, "AN") for direction in directions):
        return [(index, 0) for index in range(len(pieces))]

    # The library's short call gives only reordered text, which HarfBuzz could not join up.
    from bidi import algorithm  # type: ignore[import-untyped]

    storage = algorithm.get_empty_storage()
    storage["base_level"], storage["base_dir"] = (1, "R") if leftward else (0, "L")
    storage["chars"] = [
        {
            "ch": piece[0],
            "level": int(leftward),
            "type": direction,
            "orig": direction,
            "index": index,
        }
        for index, (piece, direction) in enumerate(zip(pieces, directions, strict=True))
        if direction not in _EMBEDDINGS
    ]
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(storage, False)
    return [(entry["index"], entry["level"]) for entry in storage["chars"]]
