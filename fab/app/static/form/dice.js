// The editor for named dice: a name and its faces, which are also drawn as tiles.

import { hexOf } from "./controls.js";
import { h, newId } from "../elements.js";
import { cellsOf, pasteButton, pasteDialog } from "./pasting.js";
import { ROW_WORDS } from "./row-words.js";
import { Rows } from "./rows.js";
import { letters } from "./schema.js";
import { _, pgettext } from "../shared/i18n.js";

const MOST_TILES = 20;
// fab draws a die that is named for a colour, in any language, in that colour.
const COLOURS = [
  pgettext("in an example", "red"), pgettext("in an example", "blue"), pgettext("in an example", "green"),
  pgettext("in an example", "yellow"), pgettext("in an example", "purple"), pgettext("in an example", "orange"),
];

const isFace = (cell) => /^[-+]?\d+$/.test(cell);
const isDie = (cell) => /^[-+\d\s,;]+$|^\d*d[\d%]/i.test(cell);

export function diceEditor(form, key, path) {
  const englishNames = new Map(Object.entries(key["x-colours"]));
  const colourOf = (name) => hexOf(englishNames.get(name?.toLowerCase().replaceAll(" ", "")) ?? (/^[a-z ]+$/i.test(name) ? name : ""));
  const list = new Rows(form, path, { words: ROW_WORDS.die, draw });
  const names = h("datalist", { id: newId() }, COLOURS.map((value) => h("option", { value })));
  const pasting = {
    help: _("One die to a line, as its name and then its faces; or one to a column, under its name."),
    reader: (rows) => ({ read: () => named(diceOf(rows)) }),
  };

  // Each die that has no name gets one that is free.
  function named(dice) {
    const taken = new Set([...list.items, ...dice].map((die) => die.name));
    const spare = Array.from({ length: taken.size + dice.length }, (_item, n) => letters(n));
    const coloured = list.items.length && list.items.every((die) => colourOf(die.name));
    const free = [...(coloured ? COLOURS : []), ...spare].filter((name) => !taken.has(name));
    return dice.map((die) => ({ ...die, name: die.name || free.shift() }));
  }

  function draw(die, index) {
    const tiles = h("div", { class: "tiles", "aria-hidden": "true" });
    const edit = (part) => ({ target }) => {
      form.design.type([...path, index, part], target.value);
      const now = list.items[index];
      target.closest("li").dataset.key = [...path, now.name].join(".");
      drawTiles(tiles, now.value, colourOf(now.name));
    };
    const name = h("input", {
      class: "first name",
      "aria-label": _("Name of die {number}", { number: index + 1 }),
      list: names.id,
      autocomplete: "off",
      value: die.name,
      oninput: edit("name"),
    });
    const faces = h("input", {
      class: "faces main-control",
      "aria-label": _("Faces of die {number}", { number: index + 1 }),
      placeholder: "1, 2, 3, 4, 5, 6",
      autocomplete: "off",
      value: die.value,
      oninput: edit("value"),
      onpaste(event) {
        const text = event.clipboardData.getData("text");
        const rows = cellsOf(text);
        if (rows.flat().length < 2) return;
        event.preventDefault();
        const dice = diceOf(rows);
        if (dice.length > 1) return pasteDialog(list, pasting, text);
        list.splice(index, 1, { name: dice[0].name || list.items[index].name, value: dice[0].value });
      },
    });
    drawTiles(tiles, die.value, colourOf(die.name));
    return { cells: [name, faces], key: die.name, below: tiles };
  }

  const fresh = () => named([{ value: "1, 2, 3, 4, 5, 6" }])[0];
  return h("div", { class: "dice" },
    list.render(), names, h("div", { class: "actions" }, list.addButton(fresh), pasteButton(list, pasting)));
}

function drawTiles(tiles, value, colour) {
  const faces = value.split(/[\s,;]+/).filter(Boolean);
  const drawn = faces.length <= MOST_TILES && faces.every(isFace) ? faces : [];
  const sum = drawn.reduce((total, face) => total + Number(face), 0);
  tiles.style.setProperty("--die", colour ?? "var(--wood)");
  tiles.replaceChildren(...drawn.map((face) => h("b", {}, face)),
    drawn.length ? h("span", { class: "note" }, _("sum {sum}", { sum })) : "");
}

function diceOf(rows) {
  const [top = [], ...under] = rows;
  const allFaces = (table) => table.length && table.flat().filter(Boolean).every(isFace);
  const inColumns = allFaces(under) && (top.length === 1 || !top.some(isDie));
  const lines = inColumns ? top.map((_item, n) => rows.map((cells) => cells[n] ?? "")) : rows;
  return lines.map((cells) => {
    // A typed line is one cell, such as `red: 1 1 6 6 8 8`.
    const typed = cells.length === 1 && !isDie(cells[0]) && cells[0].match(/^(.*?)[\s:=,]+((?:[-+]?\d|d\d).*)$/);
    const [first, ...rest] = typed ? typed.slice(1) : cells.filter(Boolean);
    return isDie(first) ? { value: [first, ...rest].join(", ") } : { name: first, value: rest.join(", ") };
  });
}
