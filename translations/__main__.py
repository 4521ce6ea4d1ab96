"""Updates every catalogue, starts one for each language that is named, and lists what is left."""

import sys

from babel import localedata

from fab.core.language import INDEX, LOCALE
from translations.check import find_faults
from translations.extract import extract_texts
from translations.update import (
    catalog_bytes,
    index_bytes,
    new_catalog,
    read_catalogs,
    update_catalog,
)

_MOST_LISTED = 20


def main(new_codes: list[str]) -> int:
    if unknown := [code for code in new_codes if not localedata.exists(code)]:
        print(f"{unknown[0]} is no language's code: write one like it or pt_BR.", file=sys.stderr)
        return 2
    catalogs = {code: new_catalog(code) for code in new_codes} | read_catalogs()
    catalogs = dict(sorted(catalogs.items()))
    template = extract_texts()
    for code, catalog in catalogs.items():
        update_catalog(catalog, template)
        (LOCALE / f"{code}.po").write_bytes(catalog_bytes(catalog))
        faults = list(find_faults(catalog))
        print(*faults[:_MOST_LISTED], f"{code}: {len(faults)} of {len(catalog)} to do", sep="\n")
    INDEX.write_bytes(index_bytes(catalogs))
    return 0


sys.exit(main(sys.argv[1:]))
