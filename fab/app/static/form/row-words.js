// The words on the controls of each kind of row. They are whole phrases, since a noun's grammar reaches into them.

import { _ } from "../shared/i18n.js";

export const ROW_WORDS = {
  sector: {
    add: _("Add a sector"),
    move: (number) => _("Move sector {number}: drag it, or use the arrow keys", { number }),
    remove: (number) => _("Remove sector {number}", { number }),
    cell: (title, number) => _("{title} of sector {number}", { title, number }),
    more: (number) => _("More about sector {number}", { number }),
    fresh: (number) => _("Sector {number}", { number }),
    paste: _("Type or paste one sector to a line. Columns from a spreadsheet work too."),
  },
  name: {
    add: _("Add a name"),
    move: (number) => _("Move name {number}: drag it, or use the arrow keys", { number }),
    remove: (number) => _("Remove name {number}", { number }),
    cell: (title, number) => _("{title} of name {number}", { title, number }),
    more: (number) => _("More about name {number}", { number }),
    fresh: (number) => _("Name {number}", { number }),
    paste: _("Type or paste one name to a line. Columns from a spreadsheet work too."),
  },
  die: {
    add: _("Add a die"),
    move: (number) => _("Move die {number}: drag it, or use the arrow keys", { number }),
    remove: (number) => _("Remove die {number}", { number }),
    cell: (title, number) => _("{title}: die {number}", { title, number }),
  },
  file: {
    move: (number) => _("Move file {number}: drag it, or use the arrow keys", { number }),
    remove: (number) => _("Remove file {number}", { number }),
    cell: (title, number) => _("{title}: file {number}", { title, number }),
  },
  number: {
    add: _("Add a number"),
    move: (number) => _("Move number {number}: drag it, or use the arrow keys", { number }),
    remove: (number) => _("Remove number {number}", { number }),
    cell: (title, number) => _("{title}: number {number}", { title, number }),
  },
  row: {
    add: _("Add a row"),
    move: (number) => _("Move row {number}: drag it, or use the arrow keys", { number }),
    remove: (number) => _("Remove row {number}", { number }),
    cell: (title, number) => _("{title}: row {number}", { title, number }),
  },
};
