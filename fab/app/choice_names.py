"""What a form calls each choice. A config's own word for it is English in every language."""

from fab.core.wording import pgettext


def choice_names(key: str) -> dict[str, str]:
    """Return the names of a key's choices by their words. `key` is its name within its group."""
    match key:
        case "core":
            return {
                "laser": pgettext("dice are made with", "Laser"),
                "printed": pgettext("dice are made with", "Printed"),
                "paper": pgettext("dice are made with", "Paper"),
            }
        case "cut":
            return {
                "laser": pgettext("a stand is cut with", "Laser"),
                "router": pgettext("a stand is cut with", "Router"),
            }
        case "effect":
            return {
                "prize": pgettext("what a sector does", "Prize"),
                "nothing": pgettext("what a sector does", "Nothing"),
                "spin-again": pgettext("what a sector does", "Spin again"),
                "free-spin": pgettext("what a sector does", "Free spin"),
                "lose-turn": pgettext("what a sector does", "Lose turn"),
            }
        case "face" | "lettering":
            return {
                "engraved": pgettext("a wheel's face or lettering", "Engraved"),
                "scored": pgettext("a wheel's face or lettering", "Scored"),
                "paper": pgettext("a wheel's face or lettering", "Paper"),
                "blank": pgettext("a wheel's face or lettering", "Blank"),
            }
        case "format":
            return {"svg": "SVG", "dxf": "DXF", "pdf": "PDF", "lbrn2": "LBRN2"}
        case "grain":
            return {
                "along": pgettext("how the grain runs", "Along"),
                "across": pgettext("how the grain runs", "Across"),
                "none": pgettext("how the grain runs", "None"),
            }
        case "layout":
            return {
                "tally": pgettext("layout of a file of rolls", "Tally"),
                "across": pgettext("layout of a file of rolls", "Across"),
                "log": pgettext("layout of a file of rolls", "Log"),
            }
        case "mount":
            return {
                "upright": pgettext("how a wheel is mounted", "Upright"),
                "flat": pgettext("how a wheel is mounted", "Flat"),
                "wall": pgettext("how a wheel is mounted", "Wall"),
            }
        case "order":
            return {
                "spread": pgettext("order of the sectors", "Spread"),
                "fixed": pgettext("order of the sectors", "Fixed"),
                "opposite": pgettext("order of the sectors", "Opposite"),
            }
        case "remarks":
            return {
                "keep": pgettext("remarks beside names", "Keep"),
                "drop": pgettext("remarks beside names", "Drop"),
            }
        case "search":
            return {
                "both": pgettext("kind of search", "Both"),
                "genetic": pgettext("kind of search", "Genetic"),
                "exact": pgettext("kind of search", "Exact"),
            }
        case "set":
            return {"tabletop": pgettext("set of dice", "Tabletop")}
        case "shape":
            return {
                "classic": pgettext("shape of a die", "Classic"),
                "steady": pgettext("shape of a die", "Steady"),
                "steady-1": pgettext("shape of a die", "Steady 1"),
                "symmetric": pgettext("shape of a die", "Symmetric"),
            }
        case "style":
            return {
                "numerals": pgettext("numbers on a die", "Numerals"),
                "pips": pgettext("numbers on a die", "Pips"),
            }
        case "surface":
            return {
                "wood": pgettext("table that is rolled on", "Wood"),
                "felt": pgettext("table that is rolled on", "Felt"),
                "glass": pgettext("table that is rolled on", "Glass"),
                "hard": pgettext("table that is rolled on", "Hard"),
            }
        case "throw":
            return {
                "usual": pgettext("way of throwing", "Usual"),
                "gentle": pgettext("way of throwing", "Gentle"),
                "drop": pgettext("way of throwing", "Drop"),
                "bowl": pgettext("way of throwing", "Bowl"),
            }
        case "variations":
            return {
                "predict": pgettext("how to find what print faults do", "Predict"),
                "roll": pgettext("how to find what print faults do", "Roll"),
            }
    return {}
