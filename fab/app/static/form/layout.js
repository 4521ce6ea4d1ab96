// Lays a job's form out: its sections as the job names them, and then every key that is left.

import { TABLE_KEYS } from "./class-list.js";
import { fileChooser } from "./controls.js";
import { button, h, segments } from "../elements.js";
import { forEditing, isFile, isObject, keyAt, leaves, plain } from "./schema.js";
import { _, ngettext } from "../shared/i18n.js";
import { withValue } from "../state/design.js";

const within = (dotted, name) => dotted === name || dotted.startsWith(`${name}.`);

export class Layout {
  #unplaced;
  // What must be looked at again after each change.
  #watchers = [];

  // `extras` gives what else a section shows.
  constructor(form, extras) {
    this.form = form;
    const { sections, editors } = form.job;
    const inTable = Object.values(editors).includes("class-list") ? TABLE_KEYS : [];
    this.#unplaced = leaves(form.tree).filter((dotted) => !inTable.includes(dotted));
    this.language = h("section", { class: "card" }, this.#fields(["language"]));
    // Keys in view are dealt out first, so that a fold may name a whole group and get the rest.
    const shown = sections.map(({ keys, alternatives }) => [this.#alternatives(alternatives), this.#fields(keys)]);
    this.elements = [
      this.#unknownKeys(),
      ...sections.map((section, n) => this.#section(section, shown[n], extras(section))),
    ].filter(Boolean);
    this.rest = this.#unplaced.length ? h("section", { class: "card rest" }, this.#fold(_("Everything else"), [""])) : "";
    this.refresh();
  }

  refresh() {
    for (const watcher of this.#watchers) watcher();
  }

  #take(names) {
    const taken = [...new Set(names.flatMap((name) => this.#unplaced.filter((dotted) => !name || within(dotted, name))))];
    this.#unplaced = this.#unplaced.filter((dotted) => !taken.includes(dotted));
    return taken;
  }

  #field(dotted) {
    return this.form.field(keyAt(this.form.tree, dotted), dotted.split("."));
  }

  #fields(names) {
    const fields = this.#take(names).map((dotted) => this.#field(dotted));
    return fields.length > 0 && h("div", { class: "fields" }, fields);
  }

  #section({ title, more, fold, unless }, shown, extra) {
    const element = h("section", { class: "card" }, h("h2", {}, title), shown, extra, this.#fold(fold, more));
    const applies = ([name, word]) => plain(this.form.design.get([name]) ?? "") === word;
    this.#watchers.push(() => {
      element.hidden = unless.some((settings) => Object.entries(settings).every(applies)) && !element.querySelector(".fault");
    });
    return element;
  }

  #fold(title, names) {
    const taken = this.#take(names);
    if (!taken.length) return undefined;
    const groups = new Map();
    for (const dotted of taken) {
      const name = dotted.includes(".") ? dotted.split(".")[0] : "";
      groups.set(name, [...(groups.get(name) ?? []), dotted]);
    }
    const parts = [...groups].sort(([a], [b]) => Boolean(a) - Boolean(b)).map(([name, keys]) => {
      const fields = h("div", { class: "fields" }, keys.map((dotted) => this.#field(dotted)));
      if (!name || groups.size === 1) return fields;
      return h("fieldset", {}, h("legend", {}, this.form.tree.keys[name].title), fields);
    });
    const count = h("span", { class: "count" });
    this.#watchers.push(() => {
      const set = taken.filter((dotted) => this.form.design.get(dotted.split(".")) !== undefined);
      count.textContent = set.length ? ngettext("{count} filled in", "{count} filled in", set.length) : "";
    });
    return h("details", { "data-fold": title }, h("summary", {}, title, count), parts);
  }

  // A config takes one of the alternatives. The others' values wait in the design's notes.
  #alternatives(alternatives) {
    if (!alternatives.length) return undefined;
    const { design, tree } = this.form;
    const allKeys = alternatives.flatMap(({ keys }) => keys);
    const isUsed = ({ keys }) => keys.some((name) => name in design.state.config);
    const chosen = alternatives.find(isUsed)
      ?? alternatives.find(({ name }) => name === design.state.notes.way) ?? alternatives[0];
    const choose = ({ name: way, keys, start }) => {
      let { config, notes } = design.state;
      const aside = { ...forEditing(tree, start), ...notes.aside };
      for (const name of allKeys) {
        if (name in config) aside[name] = config[name];
        else if (chosen.keys.includes(name)) delete aside[name];
        config = withValue(config, [name], keys.includes(name) ? aside[name] : undefined);
      }
      design.replace({ config, notes: { ...notes, aside, way } });
    };
    const panels = alternatives.flatMap((each) => {
      const panel = [this.#fields(each.keys.filter((name) => !each.more.includes(name))), this.#fold(each.fold, each.more)];
      return each === chosen || isUsed(each) ? panel : [];
    });
    const bar = segments(_("How to give it"), alternatives.map((each) => [each, each.title]), chosen, choose);
    return h("div", { class: "alternatives", "data-key": "alternatives", "data-stands-for": allKeys.join(" ") }, bar, panels);
  }

  // What an opened design holds that no field can show: a key that fab does not know, or the name
  // of a file of settings that did not come with it.
  #unknownKeys() {
    const { design, tree } = this.form;
    const unknownIn = (key, value, path) => {
      if (!key) return [path];
      if (key.kind === "list" && Array.isArray(value)) return value.flatMap((item, n) => unknownIn(key.item, item, [...path, n]));
      if (key.kind !== "group") return [];
      if (!isObject(value)) return value === "" ? [] : [path];
      return Object.entries(value).flatMap(([name, inner]) => unknownIn(key.keys[name], inner, [...path, name]));
    };
    const rows = unknownIn(tree, design.state.config, []).map((path) => {
      const value = design.get(path);
      const put = (other) => design.replace(withValue(design.state, ["config", ...path], other));
      const words = isFile(value)
        ? _("It takes settings from {file}.", { file: value.name })
        : _("It has “{key}”, which this form cannot show.", { key: String(path.at(-1)) });
      return h("div", { class: "field", "data-key": path.join(".") }, h("div", { class: "actions" }, words,
        isFile(value) && fileChooser(this.form, _("Choose the file"), ([file]) => put(file)),
        button(_("Leave it out"), () => put(undefined))));
    });
    return rows.length > 0 && h("section", { class: "card" }, h("h2", {}, _("From the file that you opened")), rows);
  }
}
