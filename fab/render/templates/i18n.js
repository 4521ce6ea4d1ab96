// Words and numbers in the page's language. The words come from `script_catalogue` in the page.

export const LANGUAGE = document.documentElement.lang || "en";

const catalogues = [...document.querySelectorAll("script.catalogue")].map((each) => JSON.parse(each.textContent));
const translations = new Map(catalogues.flatMap(({ forms }) => Object.entries(forms)));

// A number gets the language's marks. Values are never read as markup or as placeholders.
function fillPlaceholders(text, values) {
  const show = (value) => (typeof value === "number" ? formatNumber(value) : value);
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => (name in values ? show(values[name]) : placeholder));
}

// `make locale` finds these calls by their first arguments, which must be in double quotes.
export const _ = (text, values = {}) => fillPlaceholders(translations.get(text)?.[0] ?? text, values);

export const pgettext = (context, text, values = {}) =>
  fillPlaceholders(translations.get(`${context}\x04${text}`)?.[0] ?? text, values);

// `count` also fills `{count}`.
export function ngettext(singular, plural, count, values = {}) {
  const form = catalogues[0]?.plurals[count < 100 ? count : 100 + (count % 100)];
  const text = translations.get(singular)?.[form] ?? (count === 1 ? singular : plural);
  return fillPlaceholders(text, { count, ...values });
}

function digitsOptions(places) {
  return { minimumFractionDigits: places ?? 0, maximumFractionDigits: places ?? 6 };
}

// With no `places`, it has no needless zeros.
export const formatNumber = (number, places) => number.toLocaleString(LANGUAGE, digitsOptions(places));

export const formatPercent = (share, places = 1) =>
  share.toLocaleString(LANGUAGE, { style: "percent", ...digitsOptions(places) });
