// Builds the page's elements. Users' text only ever becomes a text node or an attribute's value.

import { _ } from "./shared/i18n.js";

// h("button", {class: "quiet", onclick}, "Undo"). A false or missing attribute or child is left out.
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...children.flat().filter((child) => child || child === 0));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value") element.value = value ?? "";
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

// Parses a picture that fab drew. The server has escaped whatever a user wrote in it.
export function parsePicture(markup) {
  const template = h("template");
  template.innerHTML = markup;
  return template.content.firstElementChild;
}

export function download(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let lastId = 0;
export const newId = () => `field-${++lastId}`;

export const button = (words, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, words);

// The `rows` of a textarea, for browsers that lack `field-sizing`.
export const countLines = (text) => String(text ?? "").split("\n").length;

// Strokes on a grid of 24.
const ICONS = {
  add: "M12 5v14M5 12h14",
  remove: "M6 6l12 12M18 6L6 18",
  grip: "M5 8h14M5 12h14M5 16h14",
  more: "M6 9l6 6 6-6",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9h.01",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h6",
  file: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}

export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, { class: "bare", "aria-label": label, title: label, ...attributes });

// Radio buttons, drawn as one bar. `options` are [value, words].
export function segments(label, options, chosen, onchoose) {
  const name = newId();
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label },
    options.map(([value, words]) => h("label", {},
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => onchoose(value) }),
      h("span", {}, words))));
}

export const select = (options, chosen, attributes) => h("select", attributes,
  options.map(([value, words]) => h("option", { value, selected: value === chosen }, words)));

// A modal dialog. `answers` are [words, action]; the last is the main one, which Enter in a box gives.
export function showDialog(title, content, answers) {
  const heading = h("h2", { id: newId() }, title);
  const answer = (action) => () => {
    dialog.close();
    action();
  };
  const dialog = h("dialog", { "aria-labelledby": heading.id, onclose: () => dialog.remove() },
    heading, content,
    h("div", { class: "answers" },
      button(_("Cancel"), () => dialog.close(), { class: "quiet" }),
      answers.map(([words, action], n) =>
        button(words, answer(action), { class: n === answers.length - 1 && "primary" }))));
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input:not([type])")) return;
    event.preventDefault();
    answer(answers.at(-1)[1])();
  };
  document.body.append(dialog);
  dialog.showModal();
}
