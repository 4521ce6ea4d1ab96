// A length's box always ends up showing its unit, and says the same length in the other one.

import { LANGUAGE } from "../shared/i18n.js";
import { millimetres } from "../shared/lengths.js";
import { h } from "../elements.js";
import { withDecimalMark } from "../words.js";

const UNITS = { "mm": 1, "cm": 10, "m": 1000, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4, "”": 25.4 };
const BETWEEN_SIDES = /\s*(?:[x×*]|by)\s*/i;

const isBare = (text) => text.split(BETWEEN_SIDES).every((side) => /^[-+\d\s.,/¼-¾⅐-⅞]+$/.test(side));
const unitOf = (text) => text.match(/[^\d\s.¼-¾⅐-⅞]+$/)?.[0] ?? "";
const withUnit = (text, unit) => (isBare(text) ? `${text} ${unit}` : text);

// The one length, or a size's two, in `unit`. NaN where the text cannot be read.
function measures(text, unit) {
  return text.split(BETWEEN_SIDES).map((side) => {
    const length = millimetres(withUnit(side.replace(/^-/, ""), unitOf(text)), UNITS);
    return (side.startsWith("-") ? -length : length) / UNITS[unit];
  });
}

// In millimetres, from a config's value.
export const lengthOf = (value) => measures(withUnit(String(value ?? "").trim(), "mm"), "mm")[0];

const rounded = (numbers, places) => numbers.map((number) => Number(number.toFixed(places)));

// In the user's unit where that is exact, so 18 in is 457.2 mm, and otherwise as it was given:
// 3 mm stock is never shown as 0.118 in. In a config, a bare number is millimetres.
export function shownLength(value, unit) {
  const text = withUnit(String(value ?? "").trim(), "mm");
  if (!text || unitOf(text) === unit) return withDecimalMark(text);
  const numbers = measures(text, unit);
  const exact = numbers.every((number) => Math.abs(number - number.toFixed(4)) < 1e-9);
  return withDecimalMark(exact ? `${rounded(numbers, 4).join(" x ")} ${unit}` : text);
}

function echoOf(typed, unit) {
  const text = withUnit(typed, unit);
  const other = UNITS[unitOf(text)] === UNITS.in ? "mm" : "in";
  const numbers = measures(text, other);
  if (!typed || numbers.some(Number.isNaN)) return typed ? "" : unit;
  const places = numbers.length > 1 || numbers[0] >= 10 ? 1 : { mm: 2, in: 3 }[other];
  const sides = rounded(numbers, places).map((side) => side.toLocaleString(LANGUAGE, { useGrouping: false }));
  return `${isBare(typed) ? `${unit} ` : ""}≈ ${sides.join(" x ")} ${other}`;
}

export function lengthControl({ key, value, set, attributes, unit }) {
  const echo = h("span", { class: "echo", "aria-hidden": "true" });
  const input = h("input", {
    ...attributes,
    value: shownLength(value, unit),
    placeholder: shownLength(key.default, unit),
    autocomplete: "off",
    oninput() {
      set(withUnit(input.value.trim(), unit) || undefined);
      showEcho();
    },
    onblur() {
      input.value = withUnit(input.value.trim(), unit);
      showEcho();
    },
  });
  const showEcho = () => (echo.textContent = echoOf(input.value.trim() || input.placeholder, unit));
  showEcho();
  return h("div", { class: "length" }, input, echo);
}
