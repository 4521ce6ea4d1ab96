// Millimetres from a length written as in a config: 5.6, 5,6 mm, 0.221 in, 7/32" or 1 1/4 in.
// It is NaN for anything else. `units` gives the millimetres in each spelling of a unit.
export function millimetres(typed, units) {
  const text = typed.replace(/[¼-¾⅐-⅞]/g, " $&").replace(/″/g, '"').normalize("NFKC")
    .replace(/⁄/g, "/").replace(/\s+/g, " ").trim().toLowerCase();
  const [, number = "", unit] = text.match(/^\+?(.*\d\.?)[ -]?(\D*)$/) ?? [];
  const scale = unit ? new Map(Object.entries(units)).get(unit) : 1;
  const fraction = number.match(/^(?:(\d+)[ -]+)?(\d+) ?\/ ?(0*[1-9]\d*)$/);
  if (fraction) return (Number(fraction[1] ?? 0) + fraction[2] / fraction[3]) * scale;
  const decimal = /^(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d\d?)?$/.test(number);
  return decimal ? Number(number.replace(",", ".")) * scale : NaN;
}
