// Asks for the readings of a test piece. The fields and the sums come from its product.

import * as api from "../api.js";
import { button, h } from "../elements.js";
import { keyAt } from "./schema.js";
import { _ } from "../shared/i18n.js";
import { millimetres } from "../shared/lengths.js";
import { same, withValue } from "../state/design.js";
import { addStock, describeStock, stocks } from "../state/workshop.js";
import { withDecimalMark } from "../words.js";

export class Readings {
  #drawn;
  #markup;
  #asked;
  #script;

  constructor(form) {
    this.form = form;
    this.fields = h("div", { class: "readings", oninput: ({ target }) => this.#note(target) });
    this.found = h("dl", { class: "found" });
    this.said = h("p", { class: "good", role: "status" });
    this.name = h("input", { maxlength: 60, autocomplete: "off", oninput: () => this.#nameButton() });
    this.use = button("", () => this.#remember(), { class: "primary", disabled: true });
    this.#nameButton();
    const bare = form.unit === "mm" ? _("A bare number is millimetres.") : _("A bare number is inches.");
    this.element = h("section", { class: "card" }, h("h2", {}, _("Read it")),
      h("p", { class: "note" }, _("Cut the test piece with the power and speed that you will use, and leave the "
        + "settings above as they were. Skip any reading that you do not need."), " ", bare),
      this.fields, this.found,
      h("label", { class: "field outside-design" }, h("span", { class: "label" }, _("A name for this stock")), this.name),
      this.use, this.said);
  }

  // The gauges follow the coupon's config, as the server takes it.
  async load(config) {
    const asked = JSON.stringify(config);
    this.#asked = asked;
    // A config with a fault has no gauges, and the fault is shown at its own field.
    const answer = await api.readings(this.form.job.product, config).catch(() => null);
    this.#script ??= await import(`../readings/${this.form.job.name}.js`).catch(() => null);
    if (!answer || !this.#script || asked !== this.#asked) return;
    // The server has escaped this, and the page's policy runs no script from it.
    if (answer.fields !== this.#markup) this.fields.innerHTML = this.#markup = answer.fields;
    for (const box of this.fields.querySelectorAll("input")) box.placeholder = this.form.unit;
    this.#drawn = answer.drawn;
    this.refresh();
  }

  refresh() {
    if (!this.#drawn) return;
    const typed = this.form.design.state.notes.readings?.[this.#coupon] ?? {};
    for (const field of this.#all()) field.value = typed[field.id] ?? "";
    this.#show();
  }

  // Readings hold only for the coupon that they were read off.
  get #coupon() {
    return [this.#drawn.kerf, this.#drawn.thickness, this.#drawn.peg].join(" ");
  }

  #all() {
    return this.fields.querySelectorAll("input, select");
  }

  #note({ id, value }) {
    this.form.design.note(["readings", this.#coupon, id], value || undefined);
    this.said.textContent = "";
  }

  #calculate() {
    const typed = (id) => this.fields.querySelector(`#${id}`)?.value.trim() ?? "";
    const { tree, unit } = this.form;
    const nameOf = (key) => _("“{text}”", { text: keyAt(tree, key).title });
    const { mm, settingsFrom } = this.#script;
    const { settings, dowel, faults } = settingsFrom(this.#drawn, typed, { millimetres, nameOf, unit });
    const found = Object.entries(settings).filter(([, value]) => !Number.isNaN(value))
      .map(([name, value]) => [name, mm(value)]);
    return { found, faults, dowel: typed("dowel") || typed("peg") ? mm(dowel) : undefined };
  }

  #show() {
    const { found, faults, dowel } = this.#calculate();
    for (const field of this.#all()) {
      const fault = faults.get(field.id) ?? "";
      field.ariaInvalid = fault ? "true" : null;
      this.fields.querySelector(`#${field.id}-fault`).textContent = fault;
    }
    this.found.replaceChildren(...found.map(([name, value]) =>
      h("div", {}, h("dt", {}, name === "thickness" ? _("Thickness") : keyAt(this.form.tree, `material.${name}`).title),
        h("dd", {}, withDecimalMark(value)))));
    const isRead = faults.size === 0 && found.length > 0;
    this.use.disabled = !isRead;
    const { design } = this.form;
    const material = { ...design.get(["material"]), ...Object.fromEntries(found) };
    this.name.placeholder = describeStock(material);
    this.#nameButton();
    // A saved design holds this, as groups of keys.
    const measured = isRead ? { material, ...(dowel && { pegs: { diameter: dowel } }) } : undefined;
    if (!same(measured, design.state.notes.measured)) design.amend(withValue(design.state, ["notes", "measured"], measured));
  }

  get #stockName() {
    return this.name.value.trim() || this.name.placeholder;
  }

  #nameButton() {
    const isTaken = stocks().some(({ name }) => name === this.#stockName);
    this.use.textContent = isTaken ? _("Replace my stock “{name}”", { name: this.#stockName }) : _("Add it to my stocks");
  }

  #remember() {
    const { material, pegs } = this.form.design.state.notes.measured;
    const name = this.#stockName;
    addStock(name, material, pegs?.diameter);
    this.said.textContent = _("“{name}” is one of your stocks. New designs start with it, and the others offer it.", { name });
  }
}
