// Draws the projector page's chart, arrows and grid.

import { _, formatNumber, formatPercent, pgettext } from "../../render/templates/i18n.js";

const INK = "#22262b";
const BLUE = "#0b5f94";
const PALE = "#8a929b";
const RED = "#b3261e";
const CHART = { left: 48, right: 580, top: 30, bottom: 185 };
const LARGEST_GRID = 12;

export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function draw(picture, tag, attributes, text = "") {
  const mark = document.createElementNS(picture.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) mark.setAttribute(name, value);
  mark.textContent = text;
  picture.append(mark);
  return mark;
}

// `pooled` and `rolled` are lists of [untied rolls so far, share won]. `exact` may be undefined.
export function drawChart(picture, pooled, rolled, exact) {
  const { left, right, top, bottom } = CHART;
  const most = Math.max(100, pooled.at(-1)?.[0] ?? 0, rolled.at(-1)?.[0] ?? 0);
  const x = (rolls) => left + ((right - left) * Math.log(rolls)) / Math.log(most);
  const y = (share) => bottom - (bottom - top) * share;
  const line = (points, more) => draw(picture, "polyline", { points: points.join(" "), fill: "none", ...more });
  const places = (points) => points.map(([rolls, share]) => [x(rolls), y(share)]);
  picture.replaceChildren();
  for (const percent of [0, 25, 50, 75, 100]) {
    line(places([[1, percent / 100], [most, percent / 100]]), { stroke: percent === 50 ? PALE : "#e4e6e9" });
    draw(picture, "text", { x: left - 6, y: y(percent / 100) + 5, "text-anchor": "end" }, formatPercent(percent / 100, 0));
  }
  for (let rolls = 1; rolls <= most; rolls *= 10) {
    draw(picture, "text", { x: x(rolls), y: bottom + 18, "text-anchor": "middle" }, formatNumber(rolls));
  }
  draw(picture, "text", { x: (left + right) / 2, y: bottom + 36, "text-anchor": "middle" }, _("Untied rolls"));
  line(places(rolled), { id: "screen-curve", stroke: INK, "stroke-width": 1.5 });
  line(places(pooled), { id: "class-curve", stroke: BLUE, "stroke-width": 3 });
  for (const [cx, cy] of places(pooled)) draw(picture, "circle", { cx, cy, r: 4.5, fill: BLUE });
  const legend = [[`● ${_("The class")}`, BLUE], [`― ${_("On screen")}`, INK]];
  if (exact !== undefined) {
    line(places([[1, exact], [most, exact]]), { id: "exact-curve", stroke: RED, "stroke-width": 2.5, "stroke-dasharray": "8 6" });
    legend.push([`- - ${pgettext("chance", "Exact")}`, RED]);
  }
  for (const [index, [words, colour]] of legend.entries()) {
    draw(picture, "text", { x: left + 140 * index, y: 15 }, words).style.fill = colour;
  }
}

// Draws `dice` around an ellipse. An arrow is {winner, loser, counted}; those of `circle` are red.
export function drawArrows(picture, dice, arrows, circle) {
  const middle = { x: 220, y: 120 };
  const size = dice.length > 8 ? 13 : 16;
  const halfHeight = 0.9 * size;
  const halfWidth = (die) => size * (0.3 * die.short.length + 0.4);
  const place = (die) => {
    const angle = 2 * Math.PI * (dice.indexOf(die) / dice.length - (dice.length === 2 ? 0.25 : 0));
    return { x: middle.x + (214 - halfWidth(die)) * Math.sin(angle), y: middle.y - 100 * Math.cos(angle) };
  };
  // Where a line to another die leaves this one's label.
  const edge = (die, other) => {
    const [from, to] = [place(die), place(other)];
    const [across, down] = [to.x - from.x, to.y - from.y];
    const share = Math.min((halfWidth(die) + 3) / Math.abs(across), (halfHeight + 3) / Math.abs(down));
    return { x: from.x + share * across, y: from.y + share * down };
  };
  picture.replaceChildren();
  if (!dice.length) draw(picture, "text", { ...middle, "text-anchor": "middle" }, _("Roll, or add a tally, to draw the first arrow."));
  for (const { winner, loser, counted } of arrows) {
    const [from, to] = [edge(winner, loser), edge(loser, winner)];
    const inCircle = circle.some((die, index) => die === winner && circle[index + 1] === loser);
    const colour = inCircle ? RED : INK;
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const arrow = draw(picture, "g", {
      class: counted ? "arrow counted" : "arrow",
      transform: `translate(${to.x} ${to.y}) rotate(${degrees})`,
    });
    draw(arrow, "title", {}, `${winner.short} → ${loser.short}`);
    const dashes = counted ? "none" : "6 5";
    draw(arrow, "path", { d: `M-10 0H${-length}`, stroke: colour, "stroke-width": inCircle ? 4 : 2, "stroke-dasharray": dashes });
    draw(arrow, "path", { d: "M0 0l-14 -7v14z", fill: colour });
  }
  for (const die of dice) {
    const { x, y } = place(die);
    const box = { x: x - halfWidth(die), y: y - halfHeight, width: 2 * halfWidth(die), height: 2 * halfHeight };
    draw(picture, "rect", { ...box, rx: 6, fill: "#f4f1ec", stroke: PALE });
    draw(picture, "text", { x, y, dy: ".35em", "text-anchor": "middle", "font-size": size }, die.short);
  }
}

// Shows every roll, with Left's faces down the side, unless there are too many to read.
export function drawGrid(grid, left, right) {
  grid.replaceChildren();
  if (Math.max(left.length, right.length) > LARGEST_GRID) return;
  const cell = (className, textContent) => grid.append(make("span", { className, textContent }));
  grid.style.gridTemplateColumns = `repeat(${right.length + 1}, minmax(0, 1fr))`;
  for (const face of ["", ...right]) cell("head", face);
  for (const mine of left) {
    cell("head", mine);
    for (const theirs of right) {
      if (mine === theirs) cell("tie", pgettext("tie, in a grid", "T"));
      else if (mine > theirs) cell("left", pgettext("win, in a grid", "W"));
      else cell("right", pgettext("loss, in a grid", "L"));
    }
  }
}
