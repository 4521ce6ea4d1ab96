// Plays a wheel: who or what may come up, what a result means, and what is remembered of it.
//
// A wheel, in which a label is its position in `labels`:
//   wedges        [label, start, share], clockwise
//   rows          [label, share, the share in words]: a picker's entries, or else each label once
//   turnsUsed, isPrize, twice, colours     for each label
//   turns         in a game, or null for a picker
//   gameChances   in words: each prize's, and then that of no prize

import { hashText } from "./hash.js";
import { _ } from "./i18n.js";
import { pickByShare, pickLanding } from "./spin.js";

// A key for each label. Two pupils with one name are its first and its second.
export const rowKeys = (labels) =>
  labels.map((label, n) => `${hashText(label)}.${labels.slice(0, n).filter((other) => other === label).length}`);

// What the browser keeps of one wheel. A sandboxed page has no storage, and forgets on reload.
export class Memory {
  kept = { counts: {}, had: [], away: [], sound: false };

  constructor(storageKey) {
    this.storageKey = storageKey;
    this.load();
  }

  // Call it before each change, since another tab may have spun, or the day may be over.
  load() {
    try {
      Object.assign(this.kept, JSON.parse(localStorage.getItem(this.storageKey)));
    } catch {}
    const today = new Date().toDateString();
    if (this.kept.day !== today) Object.assign(this.kept, { day: today, away: [] });
  }

  save() {
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(this.kept));
    } catch {}
  }

  setHere(key, isHere) {
    this.kept.away = [...this.kept.away.filter((other) => other !== key), ...(isHere ? [] : [key])];
    this.save();
  }

  // Gives what is kept under each old key to its new one, and drops the rest.
  moveKeys(newByOld) {
    const { counts, had, away } = this.kept;
    const moved = (keys) => keys.filter((key) => newByOld.has(key)).map((key) => newByOld.get(key));
    const counted = Object.entries(counts).filter(([key]) => newByOld.has(key));
    Object.assign(this.kept, {
      counts: Object.fromEntries(counted.map(([key, count]) => [newByOld.get(key), count])),
      had: moved(had),
      away: moved(away),
    });
    this.save();
  }
}

export class Play {
  news = "";
  #game;

  constructor(wheel, kept) {
    Object.assign(this, { wheel, kept });
    this.isPicker = wheel.turns === null;
    this.prizes = [...wheel.labels.keys()].filter((label) => wheel.isPrize[label]);
    this.wedges = wheel.wedges.map(([label, start, share]) => ({ label, start, share }));
    const keys = rowKeys(wheel.rows.map(([label]) => wheel.labels[label]));
    this.rows = wheel.rows.map(([label, share, exact], n) =>
      ({ label, share, exact, key: keys[n], takesTurns: this.isPicker && wheel.isPrize[label] }));
    for (const row of this.rows) row.wedges = this.#wedgesOf(row);
    kept.leaveOut ??= wheel.picksNames;
    if (this.isPicker) this.#newGame();
    else this.reset();
  }

  // Rows with one label take its wedges in turn.
  #wedgesOf(row) {
    const [namesakes, wedges] = [this.rows, this.wedges].map((all) => all.filter(({ label }) => label === row.label));
    const hands = Math.min(namesakes.length, wedges.length);
    return wedges.filter((_wedge, n) => n % hands === namesakes.indexOf(row) % hands);
  }

  reset() {
    Object.assign(this.kept, { counts: {}, had: [] });
    this.won = new Array(this.prizes.length + 1).fill(0);
    this.games = 0;
    this.news = "";
    this.#newGame();
  }

  #newGame() {
    this.#game = { turnsUsed: 0, won: new Set(), chasing: null };
  }

  get leavesOut() { return this.isPicker && this.kept.leaveOut; }
  get present() { return this.rows.filter((row) => row.takesTurns && this.isHere(row)); }
  get waiting() { return this.present.filter((row) => !this.hasHadTurn(row)); }
  get spins() { return this.rows.reduce((sum, row) => sum + this.countOf(row), 0); }
  // Only then do the exact chances hold.
  get isWhole() { return !this.leavesOut && this.rows.every((row) => this.isHere(row)); }

  isHere(row) { return !row.takesTurns || !this.kept.away.includes(row.key); }
  hasHadTurn(row) { return this.leavesOut && this.kept.had.includes(row.key); }
  countOf(row) { return this.kept.counts[row.key] ?? 0; }

  // Those that the next spin may stop on.
  get inPlay() {
    if (!this.leavesOut) return this.rows.filter((row) => this.isHere(row));
    return this.waiting.length ? this.waiting : this.present;
  }

  // Returns a row, and the place to stop at.
  draw() {
    if (this.leavesOut && !this.waiting.length) this.kept.had = [];
    const { item: row } = pickByShare(this.inPlay);
    return { row, place: pickLanding(row.wedges).place };
  }

  record(row) {
    this.kept.counts[row.key] = this.countOf(row) + 1;
    if (this.leavesOut) this.kept.had.push(row.key);
    if (!this.isPicker) this.news = this.#playOn(row.label);
  }

  // Moves the game on, and says where it stands.
  #playOn(label) {
    const [wheel, game] = [this.wheel, this.#game];
    if (!wheel.turnsUsed[label]) return _("A free spin: spin again.");
    if (game.chasing === null && wheel.twice[label]) {
      game.chasing = label;
      return _("Spin once more: land on {label} again to win it.", { label: wheel.labels[label] });
    }
    const missed = game.chasing !== null && game.chasing !== label;
    game.chasing = null;
    game.turnsUsed += missed ? 1 : wheel.turnsUsed[label];
    if (wheel.isPrize[label] && !missed) game.won.add(label);
    if (game.turnsUsed < wheel.turns && !(wheel.prizeEndsGame && game.won.size)) {
      return _("Next: turn {turn} of {turns}.", { turn: game.turnsUsed + 1, turns: wheel.turns });
    }
    this.games += 1;
    for (const prize of game.won) this.won[this.prizes.indexOf(prize)] += 1;
    if (!game.won.size) this.won[this.prizes.length] += 1;
    this.#newGame();
    return game.won.size ? _("This game is over, and won.") : _("This game is over, with no prize.");
  }
}
