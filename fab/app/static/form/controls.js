// The control for each kind of single value. Each takes {key, value, set, attributes, form}, and
// sets undefined for a value that is left to fab.

import { button, countLines, h, icon, iconButton, segments, select } from "../elements.js";
import { lengthControl } from "./lengths.js";
import { choiceName, isFile, isOn } from "./schema.js";
import { _, pgettext } from "../shared/i18n.js";
import { keep, thumbnail } from "../state/files.js";
import { stockName, withDecimalMark } from "../words.js";

const MOST_SEGMENTS = 3;
const AUTOMATIC = _("Automatic");

const usualText = (key) => (key.kind === "number" ? withDecimalMark(key.default) : stockName(key.default ?? ""));

function text({ key, value, set, attributes }) {
  return h("input", {
    value,
    placeholder: usualText(key),
    // A phone's keypad has no minus sign, and no / or % for a fraction.
    inputmode: key.kind === "whole" && key.minimum >= 0 && "numeric",
    autocomplete: "off",
    ...attributes,
    oninput: ({ target }) => set(target.value.trim() || key.needed ? target.value : undefined),
  });
}

function choice({ key, value, set, attributes, compact }) {
  const usual = String(key.default ?? "");
  const chosen = String(value ?? usual);
  // An opened design may hold a word that is not on the list.
  const words = new Set([...key.enum.map(String), chosen].filter(Boolean));
  const options = [...words].map((word) => [word, choiceName(key, word)]);
  const choose = (word) => set(word === usual ? undefined : word);
  if (!usual) options.unshift(["", key["x-names"]?.[""] ?? AUTOMATIC]);
  if (!compact && options.length <= MOST_SEGMENTS) return segments(key.title, options, chosen, choose);
  return select(options, chosen, { ...attributes, onchange: ({ target }) => choose(target.value) });
}

function toggle({ key, value, set, attributes }) {
  if (key.default === null) {
    const options = [[undefined, AUTOMATIC], ["yes", _("Yes")], ["no", _("No")]];
    return segments(key.title, options, value === undefined ? value : isOn(value) ? "yes" : "no", set);
  }
  return h("input", {
    ...attributes,
    type: "checkbox",
    checked: isOn(value ?? key.default),
    onchange: ({ target: { checked } }) =>
      set(checked === isOn(key.default) ? undefined : checked ? "yes" : "no"),
  });
}

// `#rrggbb` for anything that a browser takes for a colour.
export function hexOf(colour) {
  const spelling = [String(colour).replaceAll(" ", ""), `#${colour}`].find((each) => CSS.supports("color", each));
  if (!spelling) return undefined;
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = spelling;
  return pen.fillStyle;
}

function colour({ value, set, attributes, compact }) {
  const choose = (chosen) => {
    set(chosen);
    holder.classList.toggle("automatic", !chosen);
  };
  const input = h("input", {
    ...attributes,
    type: "color",
    title: attributes["aria-label"],
    value: (value && hexOf(value)) ?? "#f0b84e",
    oninput: () => choose(input.value),
  });
  const clear = () => {
    choose(undefined);
    input.focus();
  };
  const holder = h("div", { class: value ? "colour" : "colour automatic" },
    input, !compact && button(AUTOMATIC, clear, { class: "quiet" }));
  return holder;
}

// A button that opens the browser's file chooser, and gives `onfiles` the files as kept.
export function fileChooser(form, content, onfiles, attributes = {}) {
  const input = h("input", {
    ...attributes,
    type: "file",
    class: "unseen",
    async onchange() {
      const files = [...input.files];
      input.value = "";
      if (files.length) await form.attempt(async () => onfiles(await Promise.all(files.map(keep))));
    },
  });
  return h("label", { class: "button chooser", title: attributes["aria-label"] }, input, content);
}

function file({ key, value, set, attributes, compact, form }) {
  const holder = h("div", { class: "file" });
  const choose = (chosen) => {
    set(chosen);
    draw(chosen);
    holder.querySelector("input").focus();
  };
  function draw(shown) {
    const present = isFile(shown) && shown.upload !== null;
    const words = present ? pgettext("button", "Change") : _("Choose a file");
    const content = compact ? thumbnail(shown) ?? icon("picture") : [icon("file"), words];
    const name = present ? shown.name : _("{file} is missing", { file: shown?.name ?? shown });
    holder.replaceChildren(fileChooser(form, content, ([chosen]) => choose(chosen), attributes));
    if (shown && !compact) {
      const remove = iconButton("remove", _("Remove the file for {title}", { title: key.title }), () => choose(undefined));
      holder.append(thumbnail(shown) ?? "", h("span", { class: "name" }, name), key.needed ? "" : remove);
    }
  }
  draw(value);
  return holder;
}

// A list of words, one to a line, so that a spreadsheet's column pastes straight in.
function lines({ value, set, attributes }) {
  const text = [value ?? []].flat().join("\n");
  return h("textarea", {
    ...attributes,
    rows: countLines(text),
    placeholder: _("One to a line"),
    value: text,
    oninput({ target }) {
      target.rows = countLines(target.value);
      const items = target.value.split(/[\n\t]/).map((item) => item.trim()).filter(Boolean);
      // One line stays text, which fab may split at its commas.
      set(items.length > 1 ? items : items[0]);
    },
  });
}

function ticks({ key, value = [], set }) {
  const group = h("div", { class: "ticks", role: "group", "aria-label": key.title },
    key.item.enum.map((word) => h("label", {},
      h("input", { type: "checkbox", value: word, checked: value.includes(word) }), choiceName(key.item, word))));
  group.addEventListener("change", () => set([...group.querySelectorAll(":checked")].map((box) => box.value)));
  return group;
}

const CONTROLS = { choice, colour, file, switch: toggle, length: lengthControl, size: lengthControl };

export function control(settings) {
  const { key, form } = settings;
  if (key.kind === "list") return (key.item.kind === "choice" ? ticks : lines)(settings);
  return (CONTROLS[key.kind] ?? text)({ ...settings, unit: form.unit });
}
