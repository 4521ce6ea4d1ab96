// An uploaded class list as a table, in which the user ticks the columns and the pupils.

import * as api from "../api.js";
import { fileChooser } from "./controls.js";
import { button, h, icon, select } from "../elements.js";
import { offerAnswers, tableCell } from "./question.js";
import { _, ngettext } from "../shared/i18n.js";
import { withValue } from "../state/design.js";
import { withFilesSent } from "../state/files.js";
import { labelled } from "../words.js";

// The table sets these, so they need no fields.
export const TABLE_KEYS = ["name-columns", "weight-column", "skip"];
// These are about one file, so they go when it goes.
const FILE_KEYS = [...TABLE_KEYS, "sheet", "remarks", "encoding"];
// In `skip`, a line's number says that all the other rows are pupils. A range such as 8-8 does not,
// so fab goes on asking about those that it doubts.
const RANGE = /^\d+-\d+$/;
const alone = (line) => `${line}-${line}`;
const skipped = (design) => [design.get(["skip"]) ?? []].flat().map(String);

const TICK_HINT = _("Tick the columns that make up a name, in order. Untick any row that is not one of your class.");
const ANSWER_HINT = _("Choose an answer, or click on an underlined cell.");

// The designs whose list has just been chosen. It becomes names to edit as soon as nothing is in doubt.
const justChosen = new WeakSet();

// The list and its settings wait in the notes, where Layout finds them if the user goes back to it.
function becomeNames(design, path, names) {
  justChosen.delete(design);
  let { config, notes } = design.state;
  const aside = { ...notes.aside };
  for (const name of [...path, ...FILE_KEYS]) {
    aside[name] = config[name];
    config = withValue(config, [name], undefined);
  }
  const sectors = names.map(({ line, ...sector }) => sector);
  design.replace({ config: { ...config, sectors, "name-picker": "yes" }, notes: { ...notes, aside } });
}

export function classListEditor(form, _key, path) {
  const { design } = form;
  const file = design.get(path);
  const holder = h("div", { class: "class-list" });
  const choose = ([chosen]) => {
    const config = FILE_KEYS.reduce((rest, name) => withValue(rest, [name], undefined), design.state.config);
    justChosen.add(design);
    design.replace({ ...design.state, config: withValue(config, path, chosen) });
    if (holder.isConnected) read(); // the same file again, which changes nothing
  };

  const settings = () => JSON.stringify(FILE_KEYS.map((name) => design.get([name])));
  let [asked, drawn] = [];
  async function read() {
    const question = settings();
    asked = question;
    holder.ariaBusy = "true";
    // A file that cannot be read at all is reported with the design's other faults.
    const list = await withFilesSent(file).then((sent) => api.classList(sent, design.state.config)).catch(() => null);
    if (question !== asked || !holder.isConnected) return;
    holder.ariaBusy = null;
    if (!list) return holder.replaceChildren();
    const edit = () => {
      becomeNames(design, path, list.names);
      form.announce(ngettext("{count} name is ready to edit.", "{count} names are ready to edit.", list.names.length));
    };
    if (list.names && !list.warns && justChosen.has(design)) return edit();
    const cells = JSON.stringify([list.header, list.rows]);
    if (cells !== drawn || !holder.firstChild) holder.replaceChildren(...table(form, list));
    drawn = cells;
    tick(holder, list, design);
    Object.assign(holder.querySelector(".edit"), { hidden: !list.names, onclick: edit });
  }

  if (file?.upload) {
    read();
    design.addEventListener("change", function reread() {
      if (!holder.isConnected) design.removeEventListener("change", reread);
      else if (asked !== settings()) read();
    });
  }
  const words = file?.upload ? _("Choose another list") : _("Choose a class list");
  return h("div", {},
    h("div", { class: "file" }, fileChooser(form, [icon("file"), words], choose), h("span", { class: "name" }, file?.name)),
    holder);
}

function table({ design }, { columns, header, rows }) {
  const numbers = Array.from({ length: columns }, (_item, n) => n + 1);
  const title = (column) => header[column - 1] || _("Column {number}", { number: column });

  // Columns make up the name in the order that they were ticked.
  const tickColumn = ({ target }) => {
    justChosen.delete(design);
    const others = element.nameColumns.filter((column) => column !== Number(target.value));
    element.nameColumns = target.checked ? [...others, Number(target.value)] : others;
    design.set(["name-columns"], element.nameColumns);
  };
  const tickRow = ({ target }) => {
    justChosen.delete(design);
    const [before, item] = [skipped(design), alone(target.value)];
    if (!target.checked) return design.set(["skip"], [...before, item]);
    if (before.includes(item)) return design.set(["skip"], before.filter((other) => other !== item));
    // It is a row that fab or an answer left out, so the ticks now settle every row.
    const ranges = before.filter((other) => RANGE.test(other));
    const unticked = [...element.querySelectorAll("tbody input:not(:checked)")].map((box) => box.value);
    const lines = unticked.filter((line) => !ranges.includes(alone(line)));
    design.set(["skip"], [...ranges, ...(lines.length ? lines : ["none"])]);
  };
  const head = h("tr", { "data-key": "name-columns" }, h("th", { scope: "col" }, _("On the wheel")),
    numbers.map((column) => h("th", { scope: "col" }, h("label", { class: "tick" },
      h("input", { type: "checkbox", value: column, onchange: tickColumn }), title(column)))));
  const body = rows.map(({ line, cells }) => h("tr", {},
    h("th", { scope: "row" }, h("label", { class: "tick" },
      h("input", { type: "checkbox", value: line, "aria-label": labelled(_("Row {number}", { number: line }), cells.join(" ")), onchange: tickRow }),
      h("span"))),
    numbers.map((column) => tableCell(cells[column - 1], column - 1, line))));
  const element = h("table", {}, h("thead", {}, head), h("tbody", { "data-key": "skip" }, body));

  const weights = [["none", _("The same for everyone")],
    ...numbers.map((column) => [column, _("As in “{column}”", { column: title(column) })])];
  return [
    h("p", { class: "note hint" }),
    h("div", { class: "scroller" }, element),
    h("div", { class: "actions" },
      h("p", { class: "note tally", role: "status" }),
      button(_("Edit these names, or tick who is here"), () => {}, { class: "edit offer" })),
    h("label", { class: "field", "data-key": "weight-column" }, h("span", { class: "label" }, _("Chances")),
      select(weights, "none", { onchange: ({ target }) => design.set(["weight-column"], target.value) })),
  ];
}

// Shows how fab has read the list, whether by the user's ticks or by itself.
function tick(holder, { names, nameColumns, weightColumn, answers = [] }, design) {
  const problem = !names;
  const listed = (name) => [design.get([name]) ?? []].flat().map(Number).filter(Boolean);
  const labels = new Map(names?.map(({ line, label }) => [line, label]));
  const element = holder.querySelector("table");
  element.nameColumns = problem ? listed("name-columns") : nameColumns;
  for (const box of element.querySelectorAll("thead input")) box.checked = element.nameColumns.includes(Number(box.value));
  for (const box of element.querySelectorAll("tbody input")) {
    const line = Number(box.value);
    box.checked = problem ? !listed("skip").includes(line) && !skipped(design).includes(alone(line)) : labels.has(line);
    box.nextElementSibling.textContent = labels.get(line) ?? "";
  }
  // While fab cannot read the list, it shows no chances that the user has not chosen.
  holder.querySelector("select").value = problem ? design.get(["weight-column"]) ?? "" : weightColumn ?? "none";
  holder.querySelector(".tally").textContent = problem ? "" : ngettext("{count} name on the wheel.", "{count} names on the wheel.", names.length);
  offerAnswers(element, answers, ({ settings }) =>
    design.replace({ ...design.state, config: { ...design.state.config, ...settings } }));
  // The first cell in doubt may lie out of view.
  const choice = element.querySelector(".choice");
  if (choice) {
    const scroller = element.parentElement;
    scroller.scrollTo(choice.offsetLeft + choice.offsetWidth - scroller.clientWidth, choice.offsetTop - 2 * element.tHead.offsetHeight);
  }
  holder.querySelector(".hint").textContent = choice ? ANSWER_HINT : TICK_HINT;
}
