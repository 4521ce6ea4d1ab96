"""Hands a page's scripts their translations, which `templates/i18n.js` reads."""

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from fab.core.language import catalogue

# A plural rule looks at whether a count is under 100, and at its last two digits.
_COUNTS = range(200)


def script_catalogue(*beginnings: str) -> Markup:
    """Return an element with the translations that some scripts use. English needs none.

    Args:
        beginnings: How the scripts' paths start, such as `fab/render/templates/spin`.
    """
    translations = catalogue()
    forms = {
        key: translations.forms[key]
        for key, files in translations.files.items()
        if any(file.endswith(".js") and file.startswith(beginnings) for file in files)
    }
    if not forms:
        return Markup()
    content = {"forms": forms, "plurals": "".join(str(translations.plural(n)) for n in _COUNTS)}
    data = htmlsafe_json_dumps(content, ensure_ascii=False, sort_keys=True)
    return Markup('<script type="application/json" class="catalogue">{}</script>').format(data)
