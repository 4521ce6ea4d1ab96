"""The everyday names of colours, in all of fab's languages."""

from fab.core.language import typed_words
from fab.inputs.vocabulary import spellings

# The first of each is the name that CSS gives it.
_COLOURS = (
    typed_words("red"),
    typed_words("orange"),
    typed_words("yellow"),
    typed_words("green"),
    typed_words("light green"),
    typed_words("dark green"),
    typed_words("turquoise"),
    typed_words("teal"),
    typed_words("blue"),
    typed_words("light blue"),
    typed_words("dark blue"),
    typed_words("purple"),
    typed_words("violet"),
    typed_words("magenta"),
    typed_words("cyan"),
    typed_words("olive"),
    typed_words("pink"),
    typed_words("brown"),
    typed_words("black"),
    typed_words("grey"),
    typed_words("white"),
    typed_words("gold"),
    typed_words("silver"),
)
# By any spelling, in lower case and without spaces.
CSS_NAMES = {
    name.replace(" ", ""): names[0].replace(" ", "")
    for names in _COLOURS
    for name in spellings(names)
}
