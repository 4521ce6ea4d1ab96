"""The errors in a config: its YAML, its keys and its values."""

from fab.core.problem import Message

# YAML

NOT_A_CONFIG = Message(
    "not-a-config", "a config is lines of `key: value`, with a space after each colon"
)
SAVE_AS_UTF_8 = Message("save-as-utf-8", "If that is wrong, save the file as UTF-8")
CONTROL_CHARACTER = Message("control-character", "delete the control character {character:quoted}")
SECOND_CONFIG = Message("second-config", "a second config starts here: remove the --- line")
TOO_DEEP = Message("nested-too-deep", "this is nested over {levels} levels deep: flatten it")
TOO_MANY_VALUES = Message(
    "too-many-values", "a config holds at most {most:,} values, with aliases counted in full"
)
UNQUOTED_SIGN = Message("unquoted-sign", "text that starts with {sign} goes in quotes")
OPEN_QUOTE = Message("open-quote", "this quote runs on into the next entry: close it on this line")
LINES_JOINED = Message(
    "lines-joined",
    "{text:quoted}, below, would be joined to this text: line it up with the other entries, add "
    "its dash or comma, or quote the text",
)
TEXT_IN_COMMENT = Message(
    "text-in-comment",
    "a # starts a comment: write {text:quoted} in quotes, or put a space after the #",
)
COLOUR_IN_COMMENT = Message(
    "text-in-comment", "a # starts a comment: write {text:quoted} in quotes"
)
CUT_AMOUNT = Message(
    "ambiguous-comma", "inside braces, the comma cuts {text:quoted} in two: put it in quotes"
)
AMBIGUOUS_COMMA = Message(
    "ambiguous-comma", "{text:quoted} could be one item or two: quote it, or add a space"
)
NO_KEY = Message("no-key", "a key is missing before the colon")
KEY_ON_TWO_LINES = Message(
    "repeated-key", "this is set twice, on lines {first} and {second}: keep one"
)
TAB_INDENT = Message("tab-indent", "this line is indented with a tab: use spaces")
RICH_TEXT = Message(
    "rich-text", "this is rich text: save it as plain text (in TextEdit, Make Plain Text)"
)
BAD_BULLET = Message("bad-bullet", "start each item with a plain dash and a space: `- Tea`")
NO_SPACE_AFTER_COLON = Message(
    "no-space-after-colon", "write `key: value`, with a space after the colon"
)
BACKSLASH = Message(
    "backslash", "a \\ is special in double quotes: use single quotes, or / in a path"
)
TEXT_AFTER_QUOTE = Message("text-after-quote", "put the whole text inside the quotes")
KEYS_SHARE_A_LINE = Message(
    "keys-share-a-line", "put keys that share a line in braces: {{a: 1, b: 2}}"
)
OPEN_BRACKET = Message(
    "open-bracket",
    "{reason}: close each bracket and quote, and put text with , : [ or {{ in quotes",
)
BAD_YAML = Message(
    "bad-yaml",
    "{reason}: check the indentation and the space after each colon; quote text with a colon",
)

# A config from Python

NOT_KEYS_OR_A_FILE = Message(
    "not-keys-or-a-file",
    'a config is a dict of keys, a path, or a pair like ("class.csv", content)',
)
UNNAMED_FILE = Message(
    "unnamed-file", 'a file needs a name: give a path, or a pair like ("class.csv", content)'
)
UNORDERED_SET = Message("unordered-set", "a set has no order: give a list")

# Keys

MISSING_KEY = Message(
    "missing-key", "this key is missing: add it", form="this is needed: fill it in"
)
UNKNOWN_KEY = Message("unknown-key", "there is no key {name:quoted}.")
ADD_A_SPACE = Message("add-a-space", "Put a space after the colon.")
INDENT_UNDER = Message("indent-under", "Indent it under {parents:or}.")
KEYS_HERE = Message("keys-here", "The keys here are {keys:list}.")
QUOTE_TEXT = Message("quote-text", "Text that holds a colon or a comma goes in quotes.")
KEY_IN_TWO_SPELLINGS = Message("repeated-key", "this is set twice: keep one")
NO_SPACE_AFTER_KEY = Message("no-space-after-colon", "put a space after `{name}:`")
SEE_KEYS = Message("see-keys", "See {places:and}.", form="")

# Values

EXPECTED_KEYS = Message(
    "expected-keys", "write keys and values here, like {{key: value}}. The keys are {keys:list}"
)
EXPECTED_NAMES = Message("expected-names", "write names and values here, like {{name: value}}")
EXPECTED_LIST = Message(
    "expected-list", "write a list here, like [a, b], or one item to a line, each after a dash"
)
EXPECTED_PLAIN_LIST = Message("expected-plain-list", "write a plain list here, like [1, 2, 3]")
EXPECTED_VALUE = Message(
    "expected-value", "write one value here; if it holds : , [ or {{, put it in quotes"
)
UNEXPECTED_FILE = Message("unexpected-file", "write a value here, not a file")
EXPECTED_FILE = Message("expected-file", "write the name of one file")
LIST_TOO_LONG = Message("list-too-long", "this list is over the limit of {most} items: shorten it")
LIST_TOO_SHORT = Message("list-too-short", "write at least {least} here")
WRONG_TYPE = Message("wrong-type", "this cannot be used here: {reason}")
BAD_WHOLE_NUMBER = Message(
    "bad-number", "write a whole number from {low:number} to {high:number}, not {text:quoted}"
)
BAD_NUMBER = Message(
    "bad-number", "write a number from {low:number} to {high:number}, not {text:quoted}"
)
BAD_MONEY = Message(
    "bad-number",
    "write an amount from {low:number} to {high:number}, such as 2, £6, 50p, $1.50 or 1,50 €, not "
    "{text:quoted}",
)
TWO_CURRENCIES = Message(
    "two-currencies",
    "{text:quoted} and {other:quoted} are in different currencies: write every amount in one.",
)
UNKNOWN_CHOICE = Message("unknown-choice", "{text:quoted} is not one of {choices:list}.")
NOT_YES_OR_NO = Message("not-yes-or-no", "write yes or no, not {text:quoted}")
EMPTY_LABEL = Message("empty-label", "this label is empty: write some text")
LABEL_TOO_LONG = Message("label-too-long", "{text:quoted} is over {most} characters: shorten it")
UNPRINTABLE_LABEL = Message(
    "control-character", "{text:quoted} holds a control character: type it again"
)
NOT_A_COLOUR = Message(
    "not-a-colour", "{text:quoted} is not a colour: write a name like teal, or '#ff8800'"
)
