"""The errors and warnings of `fab wheel`."""

from fab.core.problem import Message

# What to make

CARD_HAS_NO_PARTS = Message(
    "card-has-no-parts", "a card spinner has no parts to cut again: leave this out"
)
FACE_WITH_OTHER_PARTS = Message(
    "face-with-other-parts", "the face is made by itself: name other parts in another run"
)
NO_STEP_FILE = Message(
    "no-step-file", "`step` is for the wooden wheel, so there is no wheel.step here."
)

# A face for a wheel that is built

NOT_A_WHEELS_REPORT = Message(
    "not-a-wheels-report",
    "this is not the report of a wooden wheel: give the report.json that came with its sheets",
)
REPORT_TOO_OLD = Message(
    "report-too-old",
    "this report is too old to tell the wheel's sizes: leave it out, and give `diameter` and "
    "`pegs.count` with `only: face`",
    form="this report is too old to tell the wheel's sizes: remove it, and give `diameter` and "
    "`pegs.count`",
)
FOR_MAKES_A_FACE = Message(
    "for-makes-a-face", "for a wheel that is built, only a face is made: leave this out"
)
NOT_AS_BUILT = Message(
    "not-as-built",
    "in the report of the wheel that this face is for, it is {built}: leave this out",
)
WOOD_UNDER_LIP = Message(
    "wood-under-lip", "a wooden face will not pass the lip of this wheel's rim: write {remedy}"
)
NO_CAP_FOR_LOGO = Message(
    "no-cap-for-logo", "this wheel has no hub cap to put a logo on: leave this out"
)
SECTORS_MISS_PEGS = Message(
    "sectors-miss-pegs",
    "this wheel's pegs are unevenly spaced, so its sectors must keep their widths: list {count} "
    "sectors with the weights {weights:and}, and write {remedy}",
)

# The sectors

SECTORS_AND_NAMES = Message("sectors-and-names", "give the sectors or a file of names, not both.")
NO_SECTORS = Message(
    "no-sectors",
    "list what is on the wheel, like `sectors: [Tea, Cake]`",
    form="list what is on the wheel",
)
TOO_FEW_NAMES = Message(
    "too-few-sectors", "a wheel has {least} to {most} sectors, not {count}: add another"
)
TOO_FEW_SECTORS = Message(
    "too-few-sectors",
    "a wheel has {least} to {most} sectors, not {count}: add another, in brackets like "
    "`sectors: [Tea, Cake]`",
    form=TOO_FEW_NAMES.text,
)
TOO_MANY_SECTORS = Message(
    "too-many-sectors",
    "a wheel has {least} to {most} sectors, not {count}: use fewer, or two wheels",
)
TOO_MANY_HALVES = Message(
    "too-many-sectors",
    "`opposite` cuts these sectors into {count}, and a wheel has at most {most}: use fewer, or "
    "write {remedy} and `mount: flat`, on which a heavy side does not matter",
)
ENDLESS_GAME = Message(
    "endless-game", "every sector is a free spin, so the game can never end: add a prize"
)
WEIGHTS_TOO_FINE = Message(
    "weights-too-fine",
    "the weights are too fine to work with exactly: round them to a few decimals",
)
PRICE_WITHOUT_PRIZE = Message(
    "not-a-prize", "only a prize has a price: remove the price or the effect."
)
TWO_PICTURES = Message(
    "conflicting-sectors",
    "two different pictures would both be the result {label:quoted}: rename one file, or add a "
    "`label`.",
)
TWO_EFFECTS = Message(
    "conflicting-sectors",
    "{label:quoted} has two different effects: make them the same, or change one label.",
)
TWO_PRICES = Message(
    "conflicting-sectors",
    "{label:quoted} has two different prices: make them the same, or change one label.",
)
PERCENTAGES_SCALED = Message(
    "percentages-scaled",
    "the percentages add up to {percent:,.8g}%, not 100%, so they are scaled to fill the wheel.",
)
PERCENTAGES_AS_WEIGHTS = Message(
    "percentages-as-weights",
    "the percentages add up to {percent:,.8g}%, which leaves nothing for the other sectors, so "
    "they are read as plain weights: 100% is weight 1. For shares of the wheel, keep them under "
    "100% in all.",
)
TURNS_ASSUMED = Message(
    "turns-assumed",
    "a ticket buys {turns} turns, and the poster and the profit count on that. Say how many it "
    "should buy: {remedies:or}.",
)
NO_PRICE = Message(
    "no-price", "{labels:quoted list}: no price is given, so the sums count it as free."
)
NO_PRICE_FOR_MANY = Message(
    "no-price",
    "{labels:quoted list} and {more} more: no price is given, so the sums count it as free.",
)

# Prizes in stock

STOCK_WITHOUT_PRIZE = Message(
    "not-a-prize", "only a prize has a stock: remove the stock or the effect."
)
MISSING_STOCK = Message(
    "missing-stock",
    "other prizes have a `stock`, so say how many of {label:quoted} there are. If it is no prize, "
    "write `effect: nothing`",
    form="say how many of {label:quoted} you have too. If it is no prize, choose `effect: nothing`",
)
WEIGHT_WITH_STOCK = Message(
    "set-by-stock", "with `stock`, fab chooses every sector's width: remove this weight"
)
COUNT_WITH_STOCK = Message(
    "set-by-stock", "with `stock`, fab chooses how many sectors a prize has: remove this count"
)
STOCK_LISTED_TWICE = Message(
    "repeated-prize", "{label:quoted} is listed twice: list it once, with its whole stock."
)
EVERY_PLAYER_WINS = Message(
    "every-player-wins", "there is enough for every player to win it: add another prize"
)
STOCK_TOO_SMALL = Message(
    "stock-too-small",
    "{stock:,} of {label:quoted} will not last {players:,} players, even if it takes landing twice "
    "on one gap in {gaps}: bring {least:,}, or set a larger `pegs.count`",
)
STOCKS_TOO_SMALL_TOGETHER = Message(
    "stocks-too-small-together",
    "each prize can last {players:,} players on 95% of days, but not all of them together: bring "
    "more, set a larger `pegs.count`, or write {remedy}",
)
MAY_NOT_ALL_LAST = Message(
    "may-not-all-last",
    "each prize lasts on 95% of days, but they all last together on only {chance}. For 95%, "
    "write {remedy}, which changes the sectors.",
    form="each prize lasts on 95% of days, but they all last together on only {chance}. For "
    "95%, choose {remedy}, which changes the sectors.",
)
PLAYERS_ASSUMED = Message(
    "players-assumed",
    "the stock is shared among {players} players: say how many you expect, like "
    "`game: {{players: 200}}`.",
    form="the stock is shared among {players} players: say how many you expect.",
)

# The pegs

PEGS_TOO_CLOSE = Message(
    "pegs-too-close",
    "pegs of {peg:mm} would stand {pitch:mm} apart, centre to centre, and the flapper and the wood "
    "need {gap:mm} between them.",
)
TOO_FEW_PEGS = Message(
    "too-few-pegs", "these sectors need {needed:,} even pegs for exact odds, not {pegs}."
)
TOO_FEW_PEGS_FOR_STOCK = Message(
    "too-few-pegs",
    "these sectors need at least {needed} pegs, and there are at most {pegs}: list fewer, or set "
    "`pegs.count` to {needed} or more",
)
SECTOR_TOO_NARROW = Message(
    "sector-too-narrow", "on {pegs} pegs the narrowest sector has {most}: write at most that"
)
ODD_PEGS = Message(
    "odd-peg-count",
    "with {pegs} pegs none is straight across from another, as `order: opposite` needs: use an "
    "even number, or remove `order`",
)
PEGS_NOT_DIVISIBLE = Message(
    "pegs-not-divisible",
    "with `stock`, write a number of pegs that `per-sector` divides, not {pegs}",
)
UNEVEN_PEGS = Message(
    "uneven-pegs",
    "these weights allow no even spacing of the pegs: the gaps run from {least:.2f} to {most:.2f} "
    "degrees, so real spins will stray a little from the odds. Small whole weights, such as 1, 2 "
    "and 3, space them evenly.",
)
PEG_COUNT_ASSUMED = Message(
    "peg-count-assumed",
    "this face fits a wheel with {pegs} pegs, placed for these very sectors. Count yours and set "
    "`pegs.count`, and every sector line will fall on a peg.",
)

# What to do about the pegs: one of these, and then any that start with "Or"

FEWER_PEGS_PER_SECTOR = Message("fewer-pegs-per-sector", "Write at most {most}")
FEWER_PEGS = Message("fewer-pegs", "Set `pegs.count` to {most} or less")
FEWER_SECTORS = Message("fewer-sectors", "Use at most {most} sectors")
FEWER_EQUAL_SECTORS = Message(
    "fewer-sectors", "Use at most {most} sectors of equal weight, not {count}"
)
LARGER_WEIGHTS = Message("larger-weights", "Make each weight at least 1/{most} of the total")
WHOLE_WEIGHTS = Message("whole-weights", "Use whole weights that add up to {most} or less")
NEAREST_WEIGHTS = Message(
    "nearest-weights", "Use the nearest weights that fit: {weights:and} for {labels:quoted and}"
)
OR_NOT_OPPOSITE = Message("not-opposite", "Or remove `order: opposite`, which halves the sectors")
OR_THINNER_PEGS = Message("thinner-pegs", "Or set `pegs.diameter` to {thickest:mm} or less")
OR_LARGER_DISC = Message("larger-disc", "Or set `diameter` to {diameter:mm} or more")
OR_MORE_PEGS = Message("more-pegs", "Or build a wheel with {needed} pegs")

# The face

NO_ROOM_FOR_LABELS = Message(
    "no-room-for-labels",
    "the hub and the pegs leave no room for labels: write {diameter:mm} or more, or use thinner "
    "pegs or a smaller bearing",
)
PICTURE_TOO_SMALL = Message(
    "picture-too-small",
    "the picture {name:quoted} would be {size:mm} across, too small to make out (under "
    "{least:mm}): widen its sector, or the wheel",
)

# The disc

TOO_THIN_FOR_PEGS = Message(
    "too-thin-for-pegs", "this is too thin to hold pegs: use stock of {least:mm} or more"
)
DISC_TOO_LARGE = Message(
    "bed-too-small",
    "a {diameter:mm} disc cannot be made from pieces of {width:mm} x {height:mm}: use a larger "
    "bed, or a smaller `diameter`",
)
RIM_TOO_LARGE = Message("bed-too-small", "the rim cannot be cut on this bed: use a larger one")
PIECES_OUT_OF_BALANCE = Message(
    "pieces-out-of-balance",
    "in pieces for this bed the disc would be {imbalance:mm} out of balance: use a larger bed, or "
    "change `diameter`",
)
DISC_MAY_WARP = Message(
    "disc-may-warp",
    "{thickness:mm} stock is thin for a {diameter:mm} disc, which may warp: {least:mm} or more "
    "would be stiffer.",
)
HARD_TO_BALANCE = Message(
    "hard-to-balance",
    "this wheel is hard to balance well enough: even when it passes the balance test, the chance "
    "of {label:quoted} can be {error:.0%} off. Write {remedies:or}.",
)

# The stand

NEEDS_ROUTER = Message(
    "needs-router", "this is for a routed stand: add `cut: router`, or remove it"
)
MILL_TOO_WIDE = Message(
    "mill-too-wide", "the mill is too wide for slots in this stock: use a smaller mill."
)
SIGN_ON_FLAT_WHEEL = Message(
    "sign-on-flat-wheel", "a flat wheel has no place for a sign: leave one out."
)
STAND_OUT_OF_RANGE = Message(
    "stand-out-of-range",
    "the stand is designed for {smallest:number} to {largest:number} in, and stock from "
    "{thinnest:mm}.",
)
WEAK_STAND = Message("weak-stand", "the stand is too weak.")
STAND_STRENGTH = Message(
    "stand-strength",
    "Under a pull of {pull:.0f} N this one has {stress:.1f} MPa at its weakest place ({part}) "
    "and sways {sway:.1f} mm, where the limits are {most_stress:g} MPa and {most_sway:g} mm.",
)
WEAK_AT_RIM = Message(
    "weak-at-rim",
    "a pull of {pull:.0f} N on the rim causes {stress:.1f} MPa at the weakest place ({part}), "
    "where the limit is {most:g} MPa: use thicker stock, or a larger bed.",
)
BOLT_MAY_BEND = Message(
    "bolt-may-bend",
    "a pull of {pull:.0f} N on the rim may bend the {bolt} axle: choose a `bearing` with a larger "
    "bore.",
)
STRONGER_STAND = Message("stronger-stand", "Use thicker stock, or a larger bed.")
TIPS_EASILY = Message(
    "tips-easily",
    "even with its tray full, a pull of {pull:.0f} N tips this wheel: clamp it to the table.",
)
