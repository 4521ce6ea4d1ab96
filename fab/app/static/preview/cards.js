// The cards under the picture: the odds, the sheets, the report and the files.

import { fileAddress } from "../api.js";
import { counted, drawn, tag } from "./elements.js";

const ODDS_SHOWN = 12;
const REPORT = "report.html";

/** A heading, and a body that is replaced. The card itself stays, and so does its place. */
export class Card {
  #body = tag("div", { className: "body" });

  constructor(title, className) {
    this.element = tag("section", { className: `card ${className}`, hidden: true }, tag("h2", {}, title), this.#body);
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

const fold = (title, ...children) => tag("details", {}, tag("summary", {}, title), ...children);

/** Never 0% or 100% for what can go either way. */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "under 0.1%";
  if (chance < 1 && chance > 0.999) return "over 99.9%";
  return `${(100 * chance).toFixed(1)}%`;
}

export function odds({ odds: chances, note }) {
  if (!chances.length) return [];
  // A full bar is a certainty, unless all the bars would then be too short to compare.
  const fullBar = Math.min(1, 2 * Math.max(...chances.map(({ chance }) => chance))) || 1;
  const row = ({ label, chance, fraction }) => {
    const bar = tag("span");
    bar.style.width = `${(100 * chance) / fullBar}%`;
    return tag("li", {},
      tag("bdi", {}, label),
      tag("span", { className: "bar", ariaHidden: "true" }, bar),
      tag("b", {}, percent(chance)),
      tag("span", { className: "note" }, fraction));
  };
  const list = (some) => tag("ul", { className: "chances" }, some.map(row));
  const shown = chances.length > ODDS_SHOWN + 2 ? ODDS_SHOWN : chances.length;
  const rest = chances.slice(shown);
  return [
    tag("p", { className: "note" }, note),
    list(chances.slice(0, shown)),
    rest.length && fold(`${rest.length} more`, list(rest)),
  ];
}

function roughTime(minutes) {
  if (minutes >= 90) return `${Math.round(minutes / 30) / 2} hours`;
  return counted(minutes < 10 ? minutes : 5 * Math.round(minutes / 5), "minute");
}

const millimetres = (sides) => `${sides.map(Math.round).join(" × ")} mm`;

export function sheets({ build, sheets: pictures, data }) {
  if (!data.sheets?.length) return [];
  const figure = (sheet, index) => tag("figure", {},
    pictures[index] && onItsBed(pictures[index], sheet.size),
    tag("figcaption", {},
      sheet.files.map((name) => link(build, name)),
      tag("span", { className: "note" }, `${+sheet.thickness.toFixed(2)} mm ${sheet.material}, ${millimetres(sheet.size)}`)));
  const cutting = `, and very roughly ${roughTime(data.cutting.minutes)} to cut and engrave.`;
  return [
    tag("p", {}, tag("b", {}, counted(data.sheets.length, "sheet")), cutting),
    tag("div", { className: "beds" }, data.sheets.map(figure)),
  ];
}

/** The report shows only the corner of a sheet that is mostly spare. Here it is all in view. */
function onItsBed(markup, [width, height]) {
  const picture = drawn(markup);
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  return picture;
}

export function report(build, summary) {
  const frame = tag("iframe", { title: "The report", loading: "lazy", src: fileAddress(build, REPORT) });
  // The summary's tables are laid out for a terminal. The report has them in full.
  const isRow = (line = "") => /\S {2}|^ {2}/.test(line);
  const isTitle = (line, next) => line.endsWith(":") && isRow(next);
  const prose = summary.filter((line, at) => line && !isRow(line) && !isTitle(line, summary[at + 1]));
  return [...prose.map((line) => tag("p", {}, line)), fold("Read it all here", frame)];
}

function fileSize(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const link = (build, name) => tag("a", { href: fileAddress(build, name), download: name.split("/").pop() }, name);

export function files({ build, sizes }) {
  const row = ([name, size]) => tag("li", {}, link(build, name), tag("span", { className: "note" }, fileSize(size)));
  return tag("ul", { className: "files" }, Object.entries(sizes).map(row));
}
