// Turns pasted rows into sectors. The user says what each column holds, unless a heading does.

import { h, select } from "../elements.js";
import { forEditing, plain } from "./schema.js";
import { _ } from "../shared/i18n.js";
import { labelled } from "../words.js";

const wordsOf = (cell = "") => cell.normalize().toLowerCase().match(/\p{L}+|\d+/gu) ?? [];

// `x-headings` has the words of fab/inputs/class_lists/headings.py, where the sectors are people.
export function columnReader({ item: sector, "x-headings": headings = {} }, rows) {
  const [top = [], next = []] = rows;
  const mentions = (kind, column) => wordsOf(top[column]).some((word) => headings[kind]?.includes(word));
  const says = (kind, column) => mentions(kind, column) && wordsOf(top[column]).every((word) => headings[kind].includes(word));
  const known = Object.entries(sector.keys).filter(([, key]) => key.kind !== "file");
  const headed = top.map((cell, column) => {
    // `Nombre` heads names in Spanish, and figures in French.
    if (says("names", column) && /\p{L}/u.test(next[column] ?? "")) return "label";
    if (says("weights", column)) return "weight";
    return known.find(([name, key]) => [name, key.title].map(plain).includes(plain(cell)))?.[0];
  });
  const width = Math.max(0, ...rows.map((cells) => cells.length));
  if (width < 2 && headed[0] !== "label") return { read: () => rows.map(([label]) => ({ label })) };

  const columns = Array.from({ length: width }, (_item, column) => column);
  const options = [["", _("Leave it out")], ...known.map(([name, key]) => [name, key.title])];
  const usual = (column) => headed[column] ?? (column || headed.includes("label") ? "" : "label");
  const choices = columns.map((column) => select(options, usual(column)));
  const hasHeadings = h("input", { type: "checkbox", checked: headed.some(Boolean) });
  const questions = h("div", { class: "fields" },
    width > 1 && choices.map((choice, column) =>
      h("label", { class: "field half" }, labelled(_("Column {number}", { number: column + 1 }), top[column]), choice)),
    h("label", { class: "tick" }, hasHeadings, _("The first row is headings")));

  // Two columns of one kind are joined, with a given name before a family name.
  const rank = (column) => mentions("family", column) - mentions("given", column);
  columns.sort((one, other) => rank(one) - rank(other));
  const joined = (cells, name) =>
    columns.filter((column) => cells[column] && choices[column].value === name).map((column) => cells[column]).join(" ");
  const sectorOf = (cells) => forEditing(sector, Object.fromEntries(known.map(([name]) => [name, joined(cells, name) || null])));
  return { questions, read: () => rows.slice(hasHeadings.checked ? 1 : 0).map(sectorOf) };
}
