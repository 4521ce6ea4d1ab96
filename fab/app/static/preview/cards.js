// The cards under the picture: the warnings, the pages, the links, the odds, the sheets and the files.

import { fileAddress } from "../api.js";
import { button, h, parsePicture } from "../elements.js";
import { remedyButtons } from "../form/remedies.js";
import { LANGUAGE, _, formatPercent, ngettext } from "../shared/i18n.js";
import { labelled, stockName } from "../words.js";

const ODDS_SHOWN = 12;

/** A heading, and a body that is replaced. The card itself stays, and so does its place. */
export class Card {
  #body = h("div", { class: "body" });
  heading = h("h2");

  constructor(title, className) {
    this.heading.textContent = title;
    this.element = h("section", { class: `card ${className}`, hidden: true }, this.heading, this.#body);
  }

  /** With nothing, it hides. A fold that the user has opened stays open. */
  fill(...children) {
    const open = this.#body.querySelector("details")?.open;
    this.#body.replaceChildren(...children.flat().filter(Boolean));
    const fold = this.#body.querySelector("details");
    if (fold && open) fold.open = true;
    this.element.hidden = !this.#body.children.length;
  }
}

const fold = (title, ...children) => h("details", {}, h("summary", {}, title), ...children);

export const warnings = (result, onRemedy) => result.warnings.map(({ code, title, text, remedies }) =>
  h("div", { "data-warning": code }, h("p", {}, title && h("b", {}, labelled(title)), text), remedyButtons(remedies, onRemedy)));

/** Never 0% or 100% for what can go either way. */
function percent(chance) {
  if (chance > 0 && chance < 0.001) return _("under {percent}", { percent: formatPercent(0.001) });
  if (chance < 1 && chance > 0.999) return _("over {percent}", { percent: formatPercent(0.999) });
  return formatPercent(chance);
}

export function odds({ odds: chances, note, language }) {
  if (!chances.length) return [];
  // A full bar is a certainty, unless all the bars would then be too short to compare.
  const fullBar = Math.min(1, 2 * Math.max(...chances.map(({ chance }) => chance))) || 1;
  const row = ({ label, chance, fraction }) => {
    const bar = h("span");
    bar.style.width = `${(100 * chance) / fullBar}%`;
    return h("li", {},
      h("bdi", {}, label),
      h("span", { class: "bar", "aria-hidden": "true" }, bar),
      h("b", {}, percent(chance)),
      h("span", { class: "note" }, fraction));
  };
  const list = (some) => h("ul", { class: "chances" }, some.map(row));
  const shown = chances.length > ODDS_SHOWN + 2 ? ODDS_SHOWN : chances.length;
  const rest = chances.slice(shown);
  return [
    h("p", { class: "note", lang: language }, note),
    list(chances.slice(0, shown)),
    rest.length && fold(ngettext("{count} more", "{count} more", rest.length), list(rest)),
  ];
}

const millimetres = (sides) => `${sides.map(Math.round).join(" × ")} mm`;

export function sheets({ build, sheets: pictures, data }) {
  if (!data.sheets?.length) return [];
  const figure = (sheet, index) => h("figure", {},
    pictures[index] && wholeSheet(pictures[index], sheet.size),
    h("figcaption", {},
      sheet.files.map((name) => link(build, name)),
      h("span", { class: "note" }, _("{thickness} mm {material}, {size}",
        { thickness: +sheet.thickness.toFixed(2), material: stockName(sheet.material), size: millimetres(sheet.size) }))));
  return [
    h("p", {}, h("b", {}, ngettext("{count} sheet to cut", "{count} sheets to cut", data.sheets.length))),
    h("div", { class: "beds" }, data.sheets.map(figure)),
  ];
}

/** The report shows only the corner of a sheet that is mostly spare. Here it is all in view. */
function wholeSheet(markup, [width, height]) {
  const picture = parsePicture(markup);
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  return picture;
}

/** A page opens in a new tab, and any other file is downloaded. */
export function pages({ build, sizes }, names, addressOf) {
  const offer = ([file, name]) => h("a", {
    class: "button",
    ...(file.endsWith(".html") ? { href: addressOf(file), target: "_blank" } : { href: fileAddress(build, file), download: file }),
  }, name);
  const made = Object.entries(names ?? {}).filter(([file]) => file in sizes);
  return made.length > 0 && h("div", { class: "actions" }, made.map(offer));
}

export const links = (preview, onLink) => preview.links.length > 0
  && h("div", { class: "actions" }, preview.links.map((each) => button(each.title, () => onLink(each))));

function fileSize(bytes) {
  const [size, unit, places] = bytes < 1e6 ? [Math.ceil(bytes / 1e3), "kilobyte", 0] : [bytes / 1e6, "megabyte", 1];
  return size.toLocaleString(LANGUAGE, { style: "unit", unit, maximumFractionDigits: places });
}

const link = (build, name) => h("a", { href: fileAddress(build, name), download: name.split("/").pop() }, name);

export function files({ build, sizes }) {
  const row = ([name, size]) => h("li", {}, link(build, name), h("span", { class: "note" }, fileSize(size)));
  return h("ul", { class: "files" }, Object.entries(sizes).map(row));
}
