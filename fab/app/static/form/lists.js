// Editors for the plainer lists: of files, of rows of numbers, and of numbers with their files.

import { fileChooser } from "./controls.js";
import { h, icon } from "../elements.js";
import { ROW_WORDS } from "./row-words.js";
import { Rows } from "./rows.js";
import { _ } from "../shared/i18n.js";
import { labelled } from "../words.js";

const editor = (list, add) => h("div", { class: "plain" }, list.render(), h("div", { class: "actions" }, add));

export function listEditor(form, key, path) {
  const noun = ["file", "die"].includes(key.item.kind) ? key.item.kind : "row";
  const item = { ...key.item, title: key.title, needed: true };
  const list = new Rows(form, path, {
    words: ROW_WORDS[noun],
    draw: (_item, index) =>
      ({ cells: form.cell(item, [...path, index], ROW_WORDS[noun].cell(key.title, index + 1), false) }),
  });
  if (noun !== "file") return editor(list, list.addButton(() => (noun === "die" ? "1, 2, 3, 4, 5, 6" : "1")));
  const add = (files) => list.splice(list.items.length, 0, ...files);
  return editor(list,
    fileChooser(form, [icon("add"), _("Add files")], add, { multiple: true, "aria-label": labelled(_("Add files"), key.title) }));
}

export function mappingEditor(form, key, path) {
  const item = { ...key.item, title: key.title, needed: true };
  const list = new Rows(form, path, {
    words: ROW_WORDS.number,
    draw: (pair, index) => ({
      key: pair.name,
      cells: [
        h("input", {
          class: "first name",
          "aria-label": ROW_WORDS.number.cell(key.title, index + 1),
          value: pair.name,
          oninput({ target }) {
            form.design.type([...path, index, "name"], target.value);
            target.closest("li").dataset.key = [...path, target.value].join(".");
          },
        }),
        form.cell(item, [...path, index, "value"], ROW_WORDS.file.cell(key.title, index + 1), false),
      ],
    }),
  });
  return editor(list, list.addButton(() => ({ name: String(list.items.length + 1) })));
}
