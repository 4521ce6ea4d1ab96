// A list whose rows can be added, removed and moved, by pointer or by the arrow keys.

import { button, h, icon, iconButton } from "../elements.js";
import { _ } from "../shared/i18n.js";

export class Rows {
  // `words` is one of ROW_WORDS.
  // `draw(item, index)` gives a row's {cells, key, below}: `key` is its name in fab's messages.
  constructor(form, path, { words, draw }) {
    Object.assign(this, { form, path, words, draw });
    this.element = h("ol", { class: "rows" });
  }

  get items() {
    return this.form.design.get(this.path) ?? [];
  }

  render() {
    this.element.replaceChildren(...this.items.map((item, index) => this.#row(item, index)));
    return this.element;
  }

  // Puts `added` in place of `count` rows, and the focus on the last of them.
  splice(index, count, ...added) {
    this.#replace(this.items.toSpliced(index, count, ...added));
    const at = Math.min(index + Math.max(added.length - 1, 0), this.items.length - 1);
    const first = this.element.children[at]?.querySelector(added.length ? ".first" : ".remove");
    const target = first ?? this.element.parentElement.querySelector(".actions :is(button, input)");
    target.focus();
    // A new row's name is there to be typed over.
    if (added.length === 1) target.select?.();
  }

  move(from, to) {
    if (to < 0 || to >= this.items.length || to === from) return;
    this.#replace(this.items.toSpliced(from, 1).toSpliced(to, 0, this.items[from]));
    this.element.children[to].querySelector(".grip").focus();
    this.form.announce(_("Moved to place {place} of {places}", { place: to + 1, places: this.items.length }));
  }

  addButton(fresh) {
    const add = () => this.splice(this.items.length, 0, fresh());
    return button([icon("add"), this.words.add], add);
  }

  #replace(items) {
    this.form.design.set(this.path, items);
    this.render();
    this.element.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }

  #row(item, index) {
    const { cells, key = index, below } = this.draw(item, index);
    const grip = iconButton("grip", this.words.move(index + 1), () => grip.focus(), {
      class: "bare grip",
      onpointerdown: (event) => this.#drag(event, index),
      onkeydown: (event) => {
        const to = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: this.items.length - 1 }[event.key];
        if (to === undefined) return;
        event.preventDefault();
        this.move(index, to);
      },
    });
    const remove = iconButton("remove", this.words.remove(index + 1), () => this.splice(index, 1), { class: "bare remove" });
    return h("li", { "data-key": [...this.path, key].join(".") },
      h("div", { class: "row" }, grip, cells, remove), below);
  }

  #drag({ currentTarget: grip, pointerId }, from) {
    const rows = [...this.element.children];
    let to = from;
    const mark = () => rows.forEach((row, index) => {
      row.classList.toggle("lifted", index === from && to !== from);
      row.classList.toggle("land-above", index === to && to < from);
      row.classList.toggle("land-below", index === to && to > from);
    });
    grip.setPointerCapture(pointerId);
    grip.onpointermove = ({ clientY }) => {
      to = Math.max(0, rows.findLastIndex((row) => row.getBoundingClientRect().top <= clientY));
      rows[to].scrollIntoView({ block: "nearest" });
      mark();
    };
    grip.onpointerup = grip.onpointercancel = ({ type }) => {
      grip.onpointermove = grip.onpointerup = grip.onpointercancel = null;
      if (type === "pointerup") this.move(from, to);
      to = from;
      mark();
    };
  }
}
