"""Rewords a build's pages for someone who opens them from the app."""

from markupsafe import escape

from fab.app.style import FormStyle
from fab.core.result import Result
from fab.render.readers import reword_for_app


def reword_pages(result: Result, style: FormStyle) -> dict[str, bytes]:
    """Return the HTML files, naming the form's fields and never an option or a command.

    Call it in the language of the files. Only the fields' titles are then in the form's.
    """
    warnings = {
        str(escape(problem)): str(escape(style.describe(problem)["text"]))
        for problem in result.problems
    }

    def name_of(text: str) -> str:
        return text if text in result.files else style.code(text)

    pages = {}
    for name, content in result.files.items():
        if name.endswith(".html"):
            page = content.decode()
            for written, shown in warnings.items():
                page = page.replace(written, shown)
            pages[name] = reword_for_app(page, name_of).encode()
    return pages
