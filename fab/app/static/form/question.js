// A question about a table: its first rows, in which the user points at what is meant, and the answers.

import { button, h } from "../elements.js";

// An answer is {text, settings, columns, lines}. `onAnswer` takes it as a remedy.
export function questionView({ rows, answers }, onAnswer) {
  const table = rows.length > 0 && rowsTable(rows, answers, onAnswer);
  const highlight = (answer) => () => {
    for (const cell of table ? table.querySelectorAll("td") : []) {
      const { column, line } = cell.dataset;
      cell.classList.toggle("meant", Boolean(answer) && pointsAt(answer, Number(column), Number(line)));
    }
  };
  const choices = answers.map((answer) => button(answer.text, () => onAnswer(answer), {
    class: "remedy",
    onpointerenter: highlight(answer),
    onfocus: highlight(answer),
    onpointerleave: highlight(null),
    onblur: highlight(null),
  }));
  return h("div", { class: "question" },
    table && h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "The first rows" }, table),
    h("div", { class: "answers" }, choices));
}

const pointsAt = ({ columns, lines }, column, line) => columns.includes(column) || lines.includes(line);

// A click on a cell chooses an answer if no other points at that cell. The buttons do the same by keyboard.
function rowsTable(rows, answers, onAnswer) {
  const cell = (text, column, line) => {
    const [answer, ...others] = answers.filter((each) => pointsAt(each, column, line));
    const choice = answer && !others.length && { class: "choice", title: answer.text, onclick: () => onAnswer(answer) };
    return h("td", { "data-column": column, "data-line": line, ...choice }, text);
  };
  return h("table", {}, h("tbody", {}, rows.map(([line, cells]) =>
    h("tr", {}, h("th", { scope: "row" }, line), cells.map((text, column) => cell(text, column, line))))));
}
