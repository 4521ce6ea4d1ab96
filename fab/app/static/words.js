// Small pieces of wording that several parts of the page share.

import { _, formatNumber } from "./shared/i18n.js";

const DECIMAL_MARK = formatNumber(0.5).at(1);
const DECIMAL = /^\d*\.\d+$/;
// With a comma, 1.125 could be read as over a thousand. fab/app/style.py has the same rule.
const LIKE_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

export const labelled = (label, value = "") => _("{label}: {value}", { label, value });

// A config's value as the user would type it. fab reads the result as it reads `text`.
export const withDecimalMark = (text) => String(text ?? "").replace(/[\d.,]+/g, (number) =>
  (DECIMAL.test(number) && !LIKE_THOUSANDS.test(number) ? number.replace(".", DECIMAL_MARK) : number));

// fab's own name for a stock is translated, and one that the user gave is not.
export const stockName = (name = "plywood") => (name === "plywood" ? _("plywood") : name);
