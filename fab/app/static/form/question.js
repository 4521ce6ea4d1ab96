// A question about a table: its first rows, in which the user points at what is meant, and the answers.

import { button, h } from "../elements.js";
import { _ } from "../shared/i18n.js";

// An answer is {text, settings, columns, lines}. `onAnswer` takes it as a remedy.
export function questionView({ rows, answers }, onAnswer) {
  // A class list's own table takes the place of these rows, so it is highlighted too.
  const highlight = (answer) => () => {
    for (const cell of (view.closest(".field, .editor") ?? view).querySelectorAll("td[data-line]")) {
      cell.classList.toggle("meant", Boolean(answer) && pointsAt(answer, cell));
    }
  };
  const choices = answers.map((answer) => button(answer.text, () => onAnswer(answer), {
    class: "remedy",
    onpointerenter: highlight(answer),
    onfocus: highlight(answer),
    onpointerleave: highlight(null),
    onblur: highlight(null),
  }));
  const table = h("table", {}, h("tbody", {}, rows.map(([line, cells]) =>
    h("tr", {}, h("th", { scope: "row" }, line), cells.map((text, column) => tableCell(text, column, line))))));
  offerAnswers(table, answers, onAnswer);
  const view = h("div", { class: "question" },
    rows.length > 0 && h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": _("The first rows") }, table),
    h("div", { class: "question-answers" }, choices));
  return view;
}

// Columns count from 0.
export const tableCell = (text, column, line) => h("td", { "data-column": column, "data-line": line }, text);

const pointsAt = ({ columns, lines }, { dataset }) =>
  columns.includes(Number(dataset.column)) || lines.includes(Number(dataset.line));

// A click on a cell chooses an answer if no other points at that cell. The buttons do the same by keyboard.
export function offerAnswers(table, answers, onAnswer) {
  for (const cell of table.querySelectorAll("td")) {
    const meant = answers.filter((answer) => pointsAt(answer, cell));
    const answer = meant.length === 1 ? meant[0] : null;
    cell.className = answer ? "choice" : "";
    cell.title = answer?.text ?? "";
    cell.onclick = answer && (() => onAnswer(answer));
  }
}
