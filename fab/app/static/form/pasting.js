// Cells that were copied from a spreadsheet.

import { button, h, icon, newId, showDialog } from "../elements.js";
import { _ } from "../shared/i18n.js";

// Spreadsheets put tabs between cells, and quotes round one that holds a tab or a line break.
const CELL = /(?:"((?:[^"]|"")*)"(?=\t|\n|$)|([^\t\n]*))(\t|\n|$)/g;

export function cellsOf(text) {
  const rows = [[]];
  for (const [, quoted, bare, end] of text.replace(/\r\n?/g, "\n").matchAll(CELL)) {
    rows.at(-1).push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (end === "\n") rows.push([]);
    if (!end) break;
  }
  return rows.filter((cells) => cells.some(Boolean));
}

// A dialog with a box to paste into. `reader(rows)` gives {questions, read}: an element that asks
// about the rows, if there is anything to ask, and a function that turns them into items.
export function pasteDialog(list, { help, reader }, pasted = "") {
  const holder = h("div");
  let reading;
  const reread = () => {
    reading = reader(cellsOf(box.value));
    holder.replaceChildren(reading.questions ?? "");
  };
  const box = h("textarea", { id: newId(), rows: 8, value: pasted, oninput: reread });
  const put = (replacing) => () => {
    const [items, { length }] = [reading.read(), list.items];
    if (items.length) list.splice(replacing ? 0 : length, replacing ? length : 0, ...items);
  };
  reread();
  showDialog(_("Paste a list"), h("div", { class: "paste" }, h("label", { for: box.id }, help), box, holder),
    [[_("Add to the list"), put(false)], [_("Replace the list"), put(true)]]);
}

export const pasteButton = (list, pasting) =>
  button([icon("paste"), _("Paste a list")], () => pasteDialog(list, pasting), { class: "quiet" });
