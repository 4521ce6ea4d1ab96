"""The errors in dice notation, and in the odds of a die's sides."""

from fab.core.problem import Message

# Notation

NOTATION_TOO_LONG = Message(
    "notation-too-long", "write a die's notation in up to {most} characters"
)
SEVERAL_ROLLS = Message(
    "several-rolls",
    "{text:quoted} is not one roll: write it with no spaces, like 2d6+1d4. To compare rolls, give "
    "each on its own",
)
BAD_NOTATION = Message(
    "bad-notation",
    "fab cannot read {text:quoted} as dice: write them like 2d6, d20+3, 4d6kh3 (keep the highest "
    "three) or 2d20kl1 (keep the lowest). Dice that are rerolled, explode or are multiplied are "
    "not supported",
)
MODIFIER_TOO_LARGE = Message("modifier-too-large", "add or take away up to {most}, not {size:,}")
NO_DICE_ROLLED = Message("no-dice-rolled", "{text:quoted} rolls no dice: roll at least one")
BAD_SIDES = Message("bad-side-count", "{text:quoted} is no die: a die has 1 to {most:,} sides")
BAD_KEEP = Message("bad-keep-count", "{text:quoted} must keep from 1 to all {count} of its dice")
TOO_MANY_ROLLED = Message(
    "too-many-dice-rolled", "{text:quoted} rolls {count:,} dice: roll up to {most}"
)
TOO_MANY_TOTALS = Message(
    "too-many-totals",
    "{text:quoted} can have {count:,} totals, and the limit is {most:,}: roll fewer dice, or "
    "smaller ones",
)
POOL_TOO_LARGE = Message(
    "dice-pool-too-large",
    "{text:quoted} is too large: dice of which only some are kept may have {most} sides between "
    "them, as 25d20 has",
)

# Odds

NOT_ODDS = Message(
    "not-odds", "write dice like 2d6, or a weight for each side like 1,1,2,4, not {text:quoted}"
)
ONE_TOTAL = Message(
    "one-total",
    "{text:quoted} always gives the same total: write dice like 2d6, or a weight for each side "
    "like 1,1,2,4",
)
AMBIGUOUS_COMMAS = Message(
    "ambiguous-comma",
    "in {text:quoted}, some commas could be decimal marks: write decimals with a point, like 1.5, "
    "2.5, or a space after every comma",
)
TOO_MANY_WEIGHTS = Message("list-too-long", "write up to {most:,} weights, not {count:,}")
ZERO_WEIGHT = Message(
    "zero-weight",
    "weight {position} is 0: leave out a side that never comes up, and write decimals with a "
    "point, like 0.5",
)
BAD_WEIGHT = Message(
    "bad-number",
    "for weight {position}, write a number from {low:number} to {high:number}, not {text:quoted}",
)
AMBIGUOUS_WEIGHT = Message(
    "ambiguous-number",
    "for weight {position}, {text:quoted} could mean two things: write {readings:or}",
)
NOTHING_LEFT = Message(
    "percentages-leave-nothing",
    "the percentages add up to {total:number}%, which leaves nothing for the other sides: lower "
    "them",
)
NOT_100_PERCENT = Message(
    "percentages-not-100",
    "the percentages add up to {total:number}%: make that 100%, or leave out the % signs to use "
    "them as weights",
)
WRONG_LABEL_COUNT = Message(
    "wrong-label-count", "{odds:quoted} gives {sides} chances, so write {sides} labels, not {count}"
)
TOO_FEW_LABELS = Message(
    "too-few-labels", "write at least two different labels, with commas between them"
)
