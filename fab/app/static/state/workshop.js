// What belongs to the user, not to one design: the unit, the laser, the stock, the dowel, the paper.
//
// The latest of each is remembered. A design follows it until the user sets that thing in the design
// itself: a wheel drawn for 5.6 mm stock must not change because the dice were then set to 3 mm.

import { keyAt } from "../form/schema.js";
import { same, valueAt, withValue } from "./design.js";
import { recall, remember } from "./storage.js";

const THINGS = { laser: ["machine", "bed"], stock: ["material"], dowel: ["pegs.diameter"], paper: ["paper"] };
const MOST_STOCKS = 4;

const workshop = () => recall("workshop") ?? {};
const note = (name, value) => remember("workshop", { ...workshop(), [name]: value });

export const unit = () => workshop().unit ?? (navigator.language === "en-US" ? "in" : "mm");
export const setUnit = (chosen) => note("unit", chosen);

const thingsOf = (tree) => Object.keys(THINGS).filter((thing) => keyAt(tree, THINGS[thing][0]));
const valuesOf = (config, thing) => THINGS[thing].map((key) => valueAt(config, key.split(".")) ?? null);

export const withThing = (config, thing, values) =>
  THINGS[thing].reduce((copy, key, n) => withValue(copy, key.split("."), values[n] ?? undefined), config);

// The state with what is remembered filled in, and the things that this changed.
export function fillIn(tree, state) {
  const things = thingsOf(tree).filter((thing) =>
    workshop()[thing] && !state.notes.own?.includes(thing) && !same(workshop()[thing], valuesOf(state.config, thing)));
  const config = things.reduce((copy, thing) => withThing(copy, thing, workshop()[thing]), state.config);
  return { state: { ...state, config }, things };
}

// The state, marked so that it follows nothing: an opened design stays as it was.
export const markAsOwn = (state) => withValue(state, ["notes", "own"], Object.keys(THINGS));

export const isOnlyWorkshop = (config) =>
  Object.keys(config).length > 0 && Object.keys(config).every((key) => [...THINGS.laser, ...THINGS.stock].includes(key));

// Remembers what the user has just changed in a design, and gives the state marked as its own.
export function rememberChanges(tree, before, state) {
  const things = thingsOf(tree).filter((thing) => !same(valuesOf(before.config, thing), valuesOf(state.config, thing)));
  for (const thing of things) note(thing, valuesOf(state.config, thing));
  const own = [...new Set([...(state.notes.own ?? []), ...things])];
  return things.length ? withValue(state, ["notes", "own"], own) : state;
}

// Undo takes back what was remembered with the step, or the design would follow it again.
export function revertChanges(tree, before, state) {
  for (const thing of thingsOf(tree)) {
    const wasSetHere = before.notes.own?.includes(thing) || state.notes.own?.includes(thing);
    if (wasSetHere && same(workshop()[thing], valuesOf(before.config, thing))) note(thing, valuesOf(state.config, thing));
  }
}

// A stock that was measured stays on offer, beside those of another kind or thickness.
export function rememberMeasured(material, dowel) {
  const sold = (stock) => [stock.name, Math.round(parseFloat(stock.thickness))];
  const others = (workshop().measured ?? []).filter((stock) => !same(sold(stock), sold(material)));
  note("measured", [material, ...others].slice(0, MOST_STOCKS));
  note("stock", [material]);
  if (dowel) note("dowel", [dowel]);
}

// What is remembered and differs from this config, as [thing, values].
export function offers(tree, config) {
  const stocks = (workshop().measured ?? []).map((material) => ["stock", [material]]);
  const all = [...["laser", "stock", "dowel"].map((thing) => [thing, workshop()[thing]]), ...stocks];
  return all.filter(([thing, values], n) =>
    values?.some(Boolean) && thingsOf(tree).includes(thing) && !same(values, valuesOf(config, thing))
    && all.findIndex((other) => same(other, all[n])) === n);
}
