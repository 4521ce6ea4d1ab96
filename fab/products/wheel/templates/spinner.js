// Plays the wheel's game in its report. spinner.html puts `wheel` and render's spin.js before this.

const MANY = 1000;
// A picked sector is paled between these parts of the radius, which spares the hub.
const VEIL = { from: 0.24, to: 0.995 };

const root = document.getElementById("spinner");
const disc = root.querySelector(".turning");
const landed = root.querySelector(".landed");
const progress = root.querySelector(".progress");
// A label is its position in `wheel.labels`.
const sectors = wheel.wedges.map(([label, start, share]) => ({ label, start, share }));
const prizes = wheel.labels.map((_, label) => label).filter((label) => wheel.isPrize[label]);

const leaveOut = document.getElementById("leave-out");
const many = document.getElementById("spin-many");
const picked = new Set();

let tally, game, news, motion;
// The share of a turn, clockwise round the face, that is under the flapper.
let place = 0;

function newGame() {
  game = { turnsUsed: 0, won: new Set(), chasing: null };
}

function reset() {
  motion?.cancel();
  const zeros = (length) => new Array(length).fill(0);
  tally = { spins: 0, landed: zeros(wheel.labels.length), games: 0, won: zeros(prizes.length + 1) };
  newGame();
  news = "";
  landed.textContent = "";
  putAllBack();
}

function pickFromThoseInPlay() {
  const isWaiting = ({ label }) => wheel.isPrize[label] && !picked.has(label);
  return pickLanding(leaveOut?.checked ? sectors.filter(isWaiting) : sectors);
}

// Pales a label's sectors. They lie inside the disc's box, so it still turns about its centre.
function veil(label) {
  const box = disc.getBBox();
  const [x, y, up] = [box.x + box.width / 2, box.y + box.height / 2, -handedness()];
  for (const { start, share } of sectors.filter((sector) => sector.label === label)) {
    const steps = Math.ceil(120 * share);
    const arc = (part) => Array.from({ length: steps + 1 }, (_, step) => {
      const turned = 2 * Math.PI * (start + (share * step) / steps);
      const radius = (part * box.width) / 2;
      return `${x + radius * Math.sin(turned)},${y + up * radius * Math.cos(turned)}`;
    });
    const cover = document.createElementNS(disc.namespaceURI, "polygon");
    cover.setAttribute("points", [...arc(VEIL.to), ...arc(VEIL.from).reverse()].join(" "));
    cover.setAttribute("class", "veil");
    disc.append(cover);
  }
}

function putAllBack() {
  picked.clear();
  for (const cover of disc.querySelectorAll(".veil")) cover.remove();
}

// These spins stay out of the tally, whose exact chances are those of the whole wheel.
function pick(label) {
  picked.add(label);
  const left = prizes.length - picked.size;
  news = left ? `${left} still to be picked.` : "That was the last. The next spin starts a new round.";
}

function record(label) {
  if (leaveOut?.checked) return pick(label);
  tally.spins += 1;
  tally.landed[label] += 1;
  if (wheel.turns === null) return;
  if (!wheel.turnsUsed[label]) {
    news = "A free spin: spin again.";
    return;
  }
  if (game.chasing === null && wheel.twice[label]) {
    game.chasing = label;
    news = `Spin once more: land on ${wheel.labels[label]} again to win it.`;
    return;
  }
  const missed = game.chasing !== null && game.chasing !== label;
  game.chasing = null;
  game.turnsUsed += missed ? 1 : wheel.turnsUsed[label];
  if (wheel.isPrize[label] && !missed) game.won.add(label);
  if (game.turnsUsed < wheel.turns && !(wheel.prizeEndsGame && game.won.size)) {
    news = `Next: turn ${game.turnsUsed + 1} of ${wheel.turns}.`;
    return;
  }
  tally.games += 1;
  for (const prize of game.won) tally.won[prizes.indexOf(prize)] += 1;
  if (!game.won.size) tally.won[prizes.length] += 1;
  news = game.won.size ? "This game is over, and won." : "This game is over, with no prize.";
  newGame();
}

function fillTable(table, counts, total) {
  if (!table) return;
  table.querySelector(".total").textContent = total.toLocaleString("en");
  [...table.tBodies[0].rows].forEach((row, index) => {
    const share = total ? `${((100 * counts[index]) / total).toFixed(1)}%` : "–";
    row.querySelector(".count").textContent = counts[index].toLocaleString("en");
    row.querySelector(".seen").textContent = share;
  });
}

function show() {
  progress.textContent = news;
  fillTable(document.getElementById("spin-tally"), tally.landed, tally.spins);
  fillTable(document.getElementById("game-tally"), tally.won, tally.games);
}

// A picture that is drawn with y up turns the other way.
function handedness() {
  const matrix = disc.parentNode.getScreenCTM();
  return Math.sign(matrix.a * matrix.d - matrix.b * matrix.c);
}

function turnTo(to) {
  place = to;
  disc.style.transform = `rotate(${-360 * handedness() * to}deg)`;
}

function announce(label) {
  landed.textContent = wheel.labels[label];
  record(label);
  show();
}

function spinOnce() {
  // A click during a spin ends that spin at once, so that no spin goes uncounted.
  motion?.finish();
  // A name fades only now, so that it is seen under the flapper first.
  const faded = picked.size === prizes.length ? [] : [...picked];
  putAllBack();
  for (const label of faded) {
    picked.add(label);
    veil(label);
  }
  const landing = pickFromThoseInPlay();
  landed.textContent = "";
  motion = animateSpin(place, landing.place, turnTo, () => announce(landing.label));
}

function spinMany() {
  motion?.finish();
  for (let done = 1; done < MANY; done += 1) record(pickFromThoseInPlay().label);
  const last = pickFromThoseInPlay();
  turnTo(last.place);
  announce(last.label);
}

reset();
disc.addEventListener("click", spinOnce);
document.getElementById("spin").addEventListener("click", spinOnce);
many.addEventListener("click", spinMany);
leaveOut?.addEventListener("change", () => {
  putAllBack();
  many.disabled = leaveOut.checked;
  news = "";
  show();
});
const fillScreen = document.getElementById("spin-fill");
fillScreen.hidden = !document.fullscreenEnabled;
fillScreen.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen();
});
// The space bar then spins.
root.addEventListener("fullscreenchange", () => {
  fillScreen.textContent = document.fullscreenElement ? "Back to the page" : "Fill the screen";
  document.getElementById("spin").focus();
});
document.getElementById("spin-reset").addEventListener("click", () => {
  reset();
  show();
});
