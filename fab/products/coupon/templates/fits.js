// Calculates the settings from the readings, for the report and for the app. A blank or faulty reading is
// NaN, as is all that needs it.

import { _, formatNumber } from "../shared/i18n.js";

// How far below zero the play of calipers can bring a kerf or a fit that is truly zero.
const PLAY = { "kerf": 0.02, "slip-fit": 0.1 };
// A dowel or a stock is never further than this share from the size that it is sold as.
const MOST_OFF_SIZE = 0.25;

// A length as a config has it, and as people read it.
export const mm = (length) => `${Number(length.toFixed(2))} mm`;
const shownMm = (length) => `${formatNumber(Number(length.toFixed(2)))} mm`;

const asSold = (size, [low, high] = [0, Infinity]) =>
  [Math.max(low, size * (1 - MOST_OFF_SIZE)), Math.min(high, size * (1 + MOST_OFF_SIZE))];

const NEEDED = {
  row: _("Enter the length of the row too: this fit depends on it."),
  thickness: _("Enter the thickness too: this fit depends on it."),
};
const BARE_NUMBER = { mm: _("A bare number is millimetres."), in: _("A bare number is inches.") };

// Returns the settings, the dowel's diameter, and a message for each field that is at fault.
//   drawn         the coupon's sizes in mm, from build.py
//   typed         gives a field's text, by its id
//   millimetres   reads a length
//   nameOf        gives what the reader calls a dotted key
//   unit          that of a number which has none
export function settingsFrom(drawn, typed, { millimetres, nameOf, unit: bare }) {
  const chosen = (id) => (typed(id) ? Number(typed(id)) : NaN);
  const faults = new Map();
  const fault = (id, message) => {
    if (!faults.has(id)) faults.set(id, message);
    return NaN;
  };

  function measured(id, [low, high], advice = "") {
    if (!typed(id)) return NaN;
    const inUnit = (unit) => millimetres(`${typed(id)} ${unit}`, drawn.units);
    const length = Number.isNaN(inUnit(bare)) ? millimetres(typed(id), drawn.units) : inUnit(bare);
    if (Number.isNaN(length)) {
      return fault(id, _("“{text}” is not a length: write one like 5.62, 5.62 mm or 0.221 in.", { text: typed(id) }));
    }
    if (low <= length && length <= high) return length;
    const other = bare === "mm" ? "in" : "mm";
    const fits = low <= inUnit(other) && inUnit(other) <= high;
    const question = fits ? _("Did you mean {length}?", { length: `${typed(id)} ${other}` }) : advice;
    const range = _("That should be {low} to {high}.", { low: shownMm(low), high: shownMm(high) });
    return fault(id, `${range} ${BARE_NUMBER[bare]} ${question}`);
  }

  // A setting from the opening that was chosen, if a config can take it.
  function fit(id, key, value, needs, tight) {
    if (!typed(id)) return NaN;
    for (const needed of needs) {
      if (!typed(needed)) fault(id, NEEDED[needed]);
    }
    const [low, high] = drawn.ranges[key];
    if (value < low - (low ? 0 : PLAY[key] ?? 0) - 1e-9 || value > high + 1e-9) {
      const range = _("That makes {setting} {value}, which should be {low} to {high}.",
        { setting: nameOf(`material.${key}`), value: shownMm(value), low: shownMm(low), high: shownMm(high) });
      return fault(id, `${value < low && tight ? tight : range} ${_("Check the readings.")}`);
    }
    return Math.max(low, value);
  }

  const rowFor = (kerf) => drawn.row - (kerf - drawn.kerf) * drawn.tiles;
  const [leastKerf, mostKerf] = drawn.ranges.kerf;
  const row = measured("row", [rowFor(mostKerf), rowFor(leastKerf - PLAY.kerf)],
    _("Measure the row again, and check on the scale bar that the sheet was cut at its true size."));
  const error = (drawn.row - row) / drawn.tiles;
  const thickness = measured("thickness", asSold(drawn.thickness, drawn.ranges.thickness),
    _("For another stock, cut a coupon with its {setting}.", { setting: nameOf("material.thickness") }));
  const dowel = typed("dowel")
    ? measured("dowel", asSold(drawn.peg),
      _("For another size of dowel, cut a coupon with {setting}.", { setting: nameOf("pegs.diameter") }))
    : drawn.peg;

  const needs = ["row"];
  const slotNeeds = ["row", "thickness"];
  const slot = chosen("slot") + error;
  const pocket = drawn.thickness + chosen("pocket") + error;
  const settings = {
    "thickness": thickness,
    "kerf": Math.max(0, drawn.kerf + error),
    "slip-fit": fit("slot", "slip-fit", slot - thickness, slotNeeds,
      _("Stock of {thickness} cannot slide into a slot of {width}.", { thickness: shownMm(thickness), width: shownMm(slot) })),
    "press-fit": fit("peg", "press-fit", chosen("peg") - error + dowel - drawn.peg, needs),
    "bearing-fit": fit("bearing", "bearing-fit", chosen("bearing") - error, needs),
    "plate-fit": Math.min(drawn.most_play,
      fit("pocket", "plate-fit", Math.max(drawn.least_play, pocket - thickness), slotNeeds)),
  };
  return { settings, dowel, faults };
}
