// What belongs to the user, not to one design: the unit, the laser, the stocks, the dowel, the paper.
//
// A new design starts with them. After that it only offers them, so no design changes by itself.

import { lengthOf, shownLength } from "../form/lengths.js";
import { keyAt } from "../form/schema.js";
import { same, valueAt, withValue } from "./design.js";
import { recall, remember } from "./storage.js";
import { stockName } from "../words.js";

export const WORKSHOP = "workshop";

const THINGS = { laser: ["machine", "bed"], stock: ["material"], dowel: ["pegs.diameter"], paper: ["paper"] };
// The countries whose usual paper is Letter, by Unicode's locale data.
const LETTER_REGIONS = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split(" ");

const workshop = () => recall(WORKSHOP) ?? {};
const note = (name, value) => remember(WORKSHOP, { ...workshop(), [name]: value });

export const unit = () => workshop().unit ?? (navigator.language === "en-US" ? "in" : "mm");
export const setUnit = (chosen) => note("unit", chosen);

const usualPaper = () => (LETTER_REGIONS.includes(navigator.language.split("-").at(-1)) ? ["Letter"] : undefined);

const thingsOf = (tree) => Object.keys(THINGS).filter((thing) => keyAt(tree, THINGS[thing][0]));
const valuesOf = (config, thing) => THINGS[thing].map((key) => valueAt(config, key.split(".")) ?? null);

export const withThing = (config, thing, values) =>
  THINGS[thing].reduce((copy, key, n) => withValue(copy, key.split("."), values[n] ?? undefined), config);

export const describeStock = ({ name, thickness }) =>
  [stockName(name), shownLength(thickness, unit())].filter(Boolean).join(", ");

// The stocks that were measured, each {name, material}. Formerly they had no names.
export const stocks = () =>
  workshop().stocks ?? (workshop().measured ?? []).map((material) => ({ name: describeStock(material), material }));

export const removeStock = (name) => note("stocks", stocks().filter((stock) => stock.name !== name));

// It takes the place of any of that name.
export function addStock(name, material, dowel) {
  note("stocks", [{ name, material }, ...stocks().filter((stock) => stock.name !== name)]);
  note("stock", [material]);
  if (dowel) note("dowel", [dowel]);
}

// The latest stock or, of several, the nearest to what the job usually takes: thin for dice, thick for a wheel.
function startingStock(tree, example) {
  const usual = lengthOf(example.material?.thickness ?? keyAt(tree, "material.thickness").default);
  const distance = ([material]) => Math.round(Math.abs(Math.log(lengthOf(material.thickness) / usual)) * 2) || 0;
  const known = [workshop().stock, ...stocks().map(({ material }) => [material])].filter((values) => values?.[0]);
  return known.sort((a, b) => distance(a) - distance(b))[0];
}

// An example with what is remembered filled in, and those things as [thing, values].
export function fillIn(job, tree, example) {
  const starting = (thing) => {
    // A test piece is for a stock that is still to be measured.
    if (thing === "stock") return job.readings ? undefined : startingStock(tree, example);
    return workshop()[thing] ?? (thing === "paper" ? usualPaper() : undefined);
  };
  const filled = thingsOf(tree).map((thing) => [thing, starting(thing)]).filter(([, values]) => values?.some(Boolean));
  return { config: filled.reduce((copy, [thing, values]) => withThing(copy, thing, values), example), filled };
}

export const isOnlyWorkshop = (config) =>
  Object.keys(config).length > 0 && Object.keys(config).every((key) => [...THINGS.laser, ...THINGS.stock].includes(key));

// Remembers what the user has just changed in a design. Undo is a change too.
export function rememberChanges(tree, before, config) {
  for (const thing of thingsOf(tree)) {
    if (!same(valuesOf(before, thing), valuesOf(config, thing))) note(thing, valuesOf(config, thing));
  }
}

// What is remembered and differs from this config, as [thing, values, name].
export function offers(tree, config) {
  const named = stocks().map(({ name, material }) => ["stock", [material], name]);
  const all = [...named, ...["laser", "stock", "dowel"].map((thing) => [thing, workshop()[thing]])];
  return all.filter(([thing, values, name], n) =>
    values?.some(Boolean) && thingsOf(tree).includes(thing) && !same(values, valuesOf(config, thing))
    && (name || all.findIndex(([, other]) => same(other, values)) === n));
}
