// The editor for a wheel's sectors: a row for each, with its rarer keys folded under it.

import { attendanceTick } from "./attendance.js";
import { button, countLines, h, iconButton } from "../elements.js";
import { columnReader } from "./pasted-sectors.js";
import { cellsOf, pasteButton, pasteDialog } from "./pasting.js";
import { ROW_WORDS } from "./row-words.js";
import { Rows } from "./rows.js";
import { plain, resultOf } from "./schema.js";
import { _, pgettext } from "../shared/i18n.js";
import { withValue } from "../state/design.js";

export function sectorsEditor(form, key, path) {
  const { keys } = key.item;
  const { columns } = form.job;
  const words = ROW_WORDS[form.job.noun];
  const pasting = {
    help: words.paste,
    reader: (rows) => columnReader(key, rows),
  };
  const list = new Rows(form, path, { words, draw });

  // A sector's effect control. `update` draws it again if what applies without a choice has changed.
  function effectControl(index, make) {
    const usual = () => usualEffect(keys.effect, list.items, index);
    const shown = usual();
    const element = make({ ...keys.effect, default: shown });
    element.classList.add("effect");
    element.update = () => usual() !== shown && element.replaceWith(effectControl(index, make));
    return element;
  }

  // With a stock, fab chooses every prize's sectors, so what was typed for those goes in the same step.
  const storeStock = (index) => (stock) => {
    const sectors = withValue(list.items, [index, "stock"], stock);
    const released = (sector, at) => {
      const { count, weight, ...rest } = sector;
      return isPrize(sectors, at) ? rest : { ...rest, ...(count && { count }) };
    };
    form.design.type(path, stock === undefined ? sectors : sectors.map(released));
  };
  const isPrize = (sectors, index) => (sectors[index].effect ?? usualEffect(keys.effect, sectors, index)) === "prize";

  // A prize has a stock or a number of sectors, and anything else has no stock.
  function showWhatApplies() {
    const sectors = list.items;
    const isStocked = sectors.some((sector) => sector.stock !== undefined);
    for (const [index, row] of [...list.element.children].entries()) {
      const box = (name) => row.querySelector(`.column [data-key$=".${name}"] input`) ?? {};
      const isChosen = isStocked && isPrize(sectors, index) && sectors[index].count === undefined;
      Object.assign(box("count"), { disabled: isChosen, placeholder: isChosen ? pgettext("in a narrow box, for automatic", "auto") : keys.count.default }, isChosen && { value: "" });
      box("stock").disabled = !isPrize(sectors, index) && sectors[index].stock === undefined;
    }
  }

  function fresh() {
    const taken = new Set(list.items.map((sector) => sector.label));
    let number = list.items.length + 1;
    while (taken.has(words.fresh(number))) number += 1;
    return { label: words.fresh(number) };
  }

  function labelBox(sector, index) {
    const at = [...path, index, "label"];
    return h("textarea", {
      class: "first",
      rows: countLines(sector.label),
      "data-key": at.join("."),
      "aria-label": words.cell(keys.label.title, index + 1),
      value: sector.label,
      oninput({ target }) {
        target.rows = countLines(target.value);
        form.design.type(at, target.value.trim() ? target.value : undefined);
      },
      // Shift and Enter breaks the label's line.
      onkeydown(event) {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        list.splice(index + 1, 0, fresh());
      },
      onpaste(event) {
        const text = event.clipboardData.getData("text");
        const rows = cellsOf(text);
        if (rows.flat().length < 2) return;
        event.preventDefault();
        if (pasting.reader(rows).questions) return pasteDialog(list, pasting, text);
        const [first, ...rest] = rows.map(([label]) => ({ label }));
        list.splice(index, 1, { ...list.items[index], ...first }, ...rest);
      },
    });
  }

  function draw(sector, index) {
    const drawn = (name, make) => (name === "effect" ? effectControl(index, make) : make(keys[name]));
    const cell = (name) => drawn(name, (key) =>
      form.cell(key, [...path, index, name], words.cell(key.title, index + 1), true, name === "stock" && storeStock(index)));
    const folded = Object.keys(keys).filter((name) => name !== "label" && !columns.includes(name));
    const hasMore = folded.some((name) => name in sector && !["colour", "picture"].includes(name));
    const below = h("div", { class: "below fields", hidden: true });
    const more = iconButton("more", words.more(index + 1), () => show(below.hidden), {
      class: hasMore ? "bare more marked" : "bare more",
      "aria-expanded": "false",
    });
    const [colour, picture] = [h("div", {}, cell("colour")), h("div", { class: "pictured" }, cell("picture"))];

    // Built only when it is opened, so that a hundred rows stay quick.
    function show(open) {
      below.hidden = !open;
      more.setAttribute("aria-expanded", open);
      below.replaceChildren(...(open ? [...folded.map(field), moves()] : []));
    }
    const field = (name) => drawn(name, (key) => form.field(key, [...path, index, name]));
    const moves = () => h("div", { class: "actions" },
      button(_("Move up"), () => list.move(index, index - 1), { disabled: index === 0 }),
      button(_("Move down"), () => list.move(index, index + 1), { disabled: index === list.items.length - 1 }));
    below.unfold = (name) => folded.includes(name) && below.hidden && show(true);
    // The colour and the picture are both in the row and under it.
    below.addEventListener("edited", () => {
      colour.replaceChildren(cell("colour"));
      picture.replaceChildren(cell("picture"));
    });
    for (const holder of [colour, picture]) holder.addEventListener("edited", () => show(!below.hidden));

    const extra = h("div", { class: "columns" }, columns.map((name) =>
      h("div", { class: `column ${keys[name].kind}` },
        h("span", { class: "caption", "aria-hidden": "true" }, keys[name].title), cell(name))));
    return { cells: [form.job.attendance && attendanceTick(form, list, index), colour, labelBox(sector, index), extra, picture, more], below };
  }

  const editor = h("div", { class: `sectors with-${columns.length}${columns.length > 1 ? " wide" : ""}` },
    list.render(), h("div", { class: "actions" }, list.addButton(fresh), pasteButton(list, pasting)));
  for (const event of ["input", "edited"]) {
    editor.addEventListener(event, () => {
      for (const each of editor.querySelectorAll(".effect")) each.update();
      showWhatApplies();
    });
  }
  editor.addEventListener("redrawn", showWhatApplies);
  showWhatApplies();
  return editor;
}

// What a sector does when it has no `effect`, by the rule in fab/probability/wheel/sectors.py.
function usualEffect(key, sectors, index) {
  const result = resultOf(sectors[index]);
  const letters = plain(result.normalize("NFD"));
  const [, said] = Object.entries(key["x-label-effects"]).find(([label]) => label === letters) ?? [];
  const saysPrize = (sector, at) => (at !== index && sector.effect
    ? sector.effect === "prize"
    : sector.stock !== undefined || sector.price !== undefined);
  return !said || sectors.some((sector, at) => resultOf(sector) === result && saysPrize(sector, at)) ? "prize" : said;
}

// A sector that has no colour of its own shows the one that fab chose for its label.
export function showColours(root, colours) {
  for (const row of root.querySelectorAll(".sectors li")) {
    const colour = colours.get(row.querySelector("textarea").value.trim().replace(/\s+/g, " "));
    if (!colour) continue;
    row.style.setProperty("--chosen", colour);
    for (const input of row.querySelectorAll(".automatic input")) input.value = colour;
  }
}
