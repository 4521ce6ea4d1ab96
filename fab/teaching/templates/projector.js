// The projector page: rolls two dice, plays the board game, and pools the tables' tallies.
// A score is {wins, ties, losses}, as Left sees it.

import { _, formatPercent } from "../../render/templates/i18n.js";
import { drawArrows, drawChart, drawGrid, make } from "./projector-pictures.js";

const MANY_ROLLS = 1000;
const LARGEST_TALLY = 9999;
// The chart takes a new point of the screen's rolls when their number has grown by this ratio.
const POINT_SPACING = 1.02;
// More dice than this would crowd out their arrows.
const MOST_DICE_DRAWN = 10;
const STEPS_HOME = (setup.squares - 1) / 2;

const byId = (id) => document.getElementById(id);
const pickers = [byId("die-0"), byId("die-1")];
const dice = [];
// What has been found of each pair of dice. A pair has one entry, whichever of them is Left.
const matches = new Map();
// How many squares the token is from the start, toward Left's end.
let token = 0;

const noScore = () => ({ wins: 0, ties: 0, losses: 0 });
const swap = ({ wins, ties, losses }) => ({ wins: losses, ties, losses: wins });
const add = (a, b) => ({ wins: a.wins + b.wins, ties: a.ties + b.ties, losses: a.losses + b.losses });
const scoreOf = (mine, theirs) => ({ wins: +(mine > theirs), ties: +(mine === theirs), losses: +(mine < theirs) });
const pointOf = ({ wins, losses }) => [wins + losses, wins / (wins + losses)];
const isDecided = ({ wins, losses }) => wins + losses > 0;
const percent = (share) => (Number.isNaN(share) ? "–" : formatPercent(share));
const rollDie = ({ faces }) => faces[Math.floor(Math.random() * faces.length)];

function countEveryRoll({ left, right }) {
  return left.faces.flatMap((mine) => right.faces.map((theirs) => scoreOf(mine, theirs))).reduce(add);
}

// Returns the match of the two chosen dice, turned round if they have changed sides.
function currentMatch() {
  const [left, right] = pickers.map((picker) => dice[picker.selectedIndex]);
  const key = pickers.map((picker) => picker.selectedIndex).sort().join();
  if (!matches.has(key)) {
    const nothingYet = { rolled: noScore(), history: [], games: noScore(), tables: [], counted: false };
    matches.set(key, { left, right, exact: countEveryRoll({ left, right }), ...nothingYet });
  }
  const match = matches.get(key);
  if (match.left !== left) {
    Object.assign(match, { left, right });
    for (const name of ["exact", "rolled", "games"]) match[name] = swap(match[name]);
    for (const name of ["history", "tables"]) match[name] = match[name].map(swap);
  }
  return match;
}

// Rolls both dice, and moves the token. Returns the faces, and the sentence that tells of it.
function play(match) {
  if (Math.abs(token) === STEPS_HOME) token = 0;
  const faces = [rollDie(match.left), rollDie(match.right)];
  const score = scoreOf(...faces);
  match.rolled = add(match.rolled, score);
  if (score.ties) return { faces, sentence: _("It is a tie, so the token stays.") };
  const [plotted] = pointOf(match.history.at(-1) ?? noScore());
  if (pointOf(match.rolled)[0] > POINT_SPACING * plotted) match.history.push(match.rolled);
  token += score.wins - score.losses;
  const isHome = Math.abs(token) === STEPS_HOME;
  if (isHome) match.games = add(match.games, score);
  return { faces, sentence: describePull(score.wins, isHome) };
}

function describePull(leftWon, isHome) {
  if (isHome) return leftWon ? _("Left gets the token home, and wins the game.") : _("Right gets the token home, and wins the game.");
  return leftWon ? _("Left wins the roll, and pulls the token.") : _("Right wins the roll, and pulls the token.");
}

function roll(times) {
  const match = currentMatch();
  showRoll(Array.from({ length: times }, () => play(match)).at(-1));
}

function startGame() {
  token = 0;
  showRoll({ faces: ["?", "?"], sentence: _("The higher roll pulls the token one square toward its own end.") });
}

// Returns an arrow for each pair with a winner: by counting if that was done, or else so far.
function findArrows() {
  return [...matches.values()].flatMap(({ left, right, exact, rolled, tables, counted }) => {
    const { wins, losses } = counted ? exact : tables.reduce(add, rolled);
    if (wins === losses || left === right) return [];
    return [wins > losses ? { winner: left, loser: right, counted } : { winner: right, loser: left, counted }];
  });
}

// Returns a shortest circle of arrows as its dice, with the first again at the end, or no dice.
function findCircle(arrows) {
  let paths = arrows.map(({ winner, loser }) => [winner, loser]);
  const reached = new Set();
  while (paths.length) {
    const closed = paths.find((path) => path[0] === path.at(-1));
    if (closed) return closed;
    paths = paths.flatMap((path) => arrows.flatMap(({ winner, loser }) => {
      const ends = `${dice.indexOf(path[0])} ${dice.indexOf(loser)}`;
      if (winner !== path.at(-1) || reached.has(ends)) return [];
      reached.add(ends);
      return [[...path, loser]];
    }));
  }
  return [];
}

function showRoll({ faces, sentence }) {
  for (const [side, face] of faces.entries()) byId(`face-${side}`).textContent = face;
  byId("said").textContent = sentence;
  show();
}

function show() {
  const match = currentMatch();
  for (const [side, die] of [match.left, match.right].entries()) byId(`faces-${side}`).textContent = die.faces.join(", ");
  for (const [index, square] of [...byId("board").children].entries()) {
    square.classList.toggle("token", index === STEPS_HOME - token);
  }
  byId("rolled").textContent = _("Rolls on screen: Left {wins}, ties {ties}, Right {losses}.", match.rolled);
  byId("games").textContent = _("Games on the board: Left {wins}, Right {losses}.", match.games);
  showTables(match);
  showChances(match);
  showArrows(match);
}

function showTables({ tables }) {
  const pooled = tables.reduce(add, noScore());
  const totals = { ...pooled, share: percent(pointOf(pooled)[1]) };
  byId("pooled").textContent = _("The whole class: Left {wins}, ties {ties}, Right {losses}. Left’s share is {share}.", totals);
  byId("tables").replaceChildren(...tables.map((score, index) => {
    const onclick = () => {
      tables.splice(index, 1);
      show();
    };
    const textContent = _("Table {number}: {wins} to {losses} ✕", { ...score, number: index + 1 });
    const item = make("li");
    item.append(make("button", { type: "button", className: "plain", textContent, onclick }));
    return item;
  }));
}

function showChances({ exact, tables, history, rolled }) {
  const isShown = byId("show-exact").checked;
  const [decided, share] = pointOf(exact);
  // The gambler's ruin.
  const game = share ** STEPS_HOME / (share ** STEPS_HOME + (1 - share) ** STEPS_HOME);
  const values = { wins: exact.wins, decided, share: percent(share), game: percent(game) };
  const sentence = decided
    ? _("Exactly, Left wins {wins} of the {decided} untied ways: {share}. It wins {game} of games.", values)
    : _("These two dice always tie.");
  byId("exact").textContent = isShown ? sentence : "";
  const running = tables.map((_table, index) => tables.slice(0, index + 1).reduce(add));
  const [pooled, onScreen] = [running, [...history, rolled]].map((scores) => scores.filter(isDecided).map(pointOf));
  drawChart(byId("chart"), pooled, onScreen, isShown && decided ? share : undefined);
}

// Returns the dice in their order round the picture, with a circle's spread evenly. If there are
// too many, it keeps the circle's, the chosen ones, the counted ones, and then the latest.
function chooseDiceToDraw(met, chosen, arrows, circle) {
  const latestFirst = [...arrows].reverse();
  const ends = [...latestFirst.filter((arrow) => arrow.counted), ...latestFirst].flatMap(({ winner, loser }) => [winner, loser]);
  const inCircle = circle.slice(1);
  const wanted = [...new Set([...inCircle, ...chosen.filter((die) => met.includes(die)), ...ends])];
  const kept = wanted.slice(0, Math.max(MOST_DICE_DRAWN, inCircle.length));
  const order = met.filter((die) => kept.includes(die) && !inCircle.includes(die));
  for (const [index, die] of inCircle.entries()) order.splice(Math.floor((index * kept.length) / inCircle.length), 0, die);
  return order;
}

function showArrows({ left, right, counted }) {
  const arrows = findArrows();
  const circle = findCircle(arrows.filter((arrow) => arrow.counted));
  const met = dice.filter((die) => arrows.some(({ winner, loser }) => die === winner || die === loser));
  const drawn = chooseDiceToDraw(met, [left, right], arrows, circle);
  const between = arrows.filter(({ winner, loser }) => drawn.includes(winner) && drawn.includes(loser));
  drawArrows(byId("arrows"), drawn, between, circle);
  const counts = { shown: drawn.length, met: met.length };
  byId("left-out").textContent = drawn.length < met.length ? _("This shows {shown} of the {met} dice.", counts) : "";
  const names = circle.map((die) => die.short).join(" → ");
  byId("circle").textContent = circle.length ? _("A circle: {dice}", { dice: names }) : "";
  if (counted) drawGrid(byId("grid"), left.faces, right.faces);
  else byId("grid").replaceChildren();
}

function addTally() {
  const fields = ["wins", "ties", "losses"].map(byId);
  const [wins, ties, losses] = fields.map((field) => (field.validity.badInput ? Number.NaN : Number(field.value)));
  const isCount = (count) => Number.isInteger(count) && count >= 0 && count <= LARGEST_TALLY;
  const isTally = [wins, ties, losses].every(isCount) && wins + ties + losses > 0;
  byId("tally-fault").textContent = isTally ? "" : _("Write whole numbers from 0 to 9,999, with at least one roll.");
  if (!isTally) return;
  currentMatch().tables.push({ wins, ties, losses });
  for (const field of fields) field.value = "";
  fields[0].focus();
  show();
}

function rollForTable() {
  const { left, right, tables } = currentMatch();
  tables.push(Array.from({ length: setup.tableRolls }, () => scoreOf(rollDie(left), rollDie(right))).reduce(add));
  show();
}

function listDie(die) {
  dice.push(die);
  for (const picker of pickers) picker.add(new Option(die.name));
}

function addTypedDie() {
  const typed = byId("new-faces").value.trim().split(/[\s,;]+/).filter(Boolean);
  const isDie = typed.length > 1 && typed.every((face) => /^-?\d{1,4}$/.test(face));
  byId("die-fault").textContent = isDie ? "" : _("Write whole numbers with commas between them, like 1,2,3,4,5,6.");
  if (!isDie) return;
  const faces = typed.map(Number).sort((a, b) => a - b);
  const name = faces.join();
  const isSame = (die) => die.faces.join() === name;
  if (!dice.some(isSame)) listDie({ faces, name, short: name.length > 18 ? `${name.slice(0, 17)}…` : name });
  pickers[0].selectedIndex = dice.findIndex(isSame);
  byId("new-faces").value = "";
  startGame();
}

const ACTIONS = {
  "roll-once": () => roll(1),
  "roll-many": () => roll(MANY_ROLLS),
  "roll-table": rollForTable,
  "add-tally": addTally,
  "add-die": addTypedDie,
  "show-exact": show,
  forget: () => {
    Object.assign(currentMatch(), { rolled: noScore(), history: [], games: noScore() });
    startGame();
  },
  count: () => {
    currentMatch().counted = true;
    show();
  },
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
// The app's sandbox submits no form, so Enter is handled here.
for (const [id, action] of [["wins", addTally], ["ties", addTally], ["losses", addTally], ["new-faces", addTypedDie]]) {
  byId(id).addEventListener("keydown", (event) => event.key === "Enter" && action());
}

const SQUARE_KINDS = { 0: "left", [STEPS_HOME]: "start", [2 * STEPS_HOME]: "right" };
for (let index = 0; index < setup.squares; index++) byId("board").append(make("span", { className: SQUARE_KINDS[index] ?? "" }));
for (const die of setup.dice) listDie(die);
for (const [side, picker] of pickers.entries()) {
  picker.selectedIndex = setup.match[side];
  picker.addEventListener("change", startGame);
}
startGame();
