// A wheel to spin on the screen, in a report and in the app. It needs spin.css.

import { _, formatNumber, formatPercent, ngettext, pgettext } from "./i18n.js";
import { animateSpin } from "./spin.js";
import { Play } from "./spin-game.js";
import { playChime, playClick, wakeSound } from "./spin-sound.js";

const MANY = 1000;
// A sector that is out of play is paled between these parts of the radius, which spares the hub.
const VEIL = { from: 0.24, to: 0.995 };
// A longer result is set smaller, so that no word of it breaks.
const LONGEST_LARGE_WORD = 11;

const TOTAL = '<span class="total"></span>';
const PANEL = `
<p class="said" aria-live="polite"><span class="landed"></span><span class="progress"></span></p>
<div class="buttons">
  <button type="button" id="spin">${pgettext("button", "Spin")}</button>
  <button type="button" id="spin-many" class="plain">${_("Spin {count} times", { count: MANY })}</button>
  <button type="button" id="spin-fill" class="plain">${_("Fill the screen")}</button>
</div>
<div class="ticks">
  <label><input type="checkbox" id="leave-out" data-kept="leaveOut" autocomplete="off"> ${_("Everyone gets one turn")}</label>
  <label><input type="checkbox" id="spin-sound" data-kept="sound" autocomplete="off"> ${_("Sound")}</label>
</div>
<details class="tallies" open><summary></summary>
  <table id="spin-tally" tabindex="0"><thead><tr><th>${_("Spins: {total}", { total: TOTAL })}</th>
    <th class="number">${pgettext("narrow column", "Landed")}</th>
    <th class="number odds">${pgettext("narrow column", "So far")}</th>
    <th class="number odds">${pgettext("narrow column", "Exact")}</th></tr></thead><tbody></tbody></table>
  <table id="game-tally"><thead><tr><th>${_("Games: {total}", { total: TOTAL })}</th>
    <th class="number">${pgettext("narrow column", "Won")}</th>
    <th class="number">${pgettext("narrow column", "So far")}</th>
    <th class="number">${pgettext("narrow column", "Exact")}</th></tr></thead><tbody></tbody></table>
  <button type="button" id="spin-reset" class="plain">${_("Clear the tally, and start again")}</button>
</details>`;
const ROW = `<td><label><span class="swatch"></span><bdi></bdi></label></td>
<td class="number count"></td><td class="number odds seen"></td><td class="number odds exact"></td>`;

export class SpinView {
  // The share of a turn, clockwise round the face, that is under the flapper.
  #place = 0;
  #motion = null;
  // It is paled only at the next spin, so that it is seen under the flapper first.
  #shown = null;
  #dialog = null;

  // `root` holds a `.picture`, whose `.turning` group lies about the origin. `memory` is a Memory.
  constructor(root, wheel, memory) {
    Object.assign(this, { root, wheel, memory, play: new Play(wheel, memory.kept) });
    const panel = Object.assign(document.createElement("div"), { className: "panel", innerHTML: PANEL });
    root.append(panel);
    this.disc = this.#find(".turning");
    this.#drawTables();
    this.#listen();
    if (!this.play.isPicker) memory.save(); // a game's tally starts at nothing
    this.#show();
  }

  #find(selector) {
    return this.root.querySelector(selector);
  }

  #drawTables() {
    const { play, wheel } = this;
    for (const row of play.rows) {
      const line = this.#addRow("#spin-tally", row.label, row.exact);
      if (!row.takesTurns) continue;
      const box = Object.assign(document.createElement("input"), { type: "checkbox" });
      box.onchange = ({ target: { checked } }) => this.#change(() => this.memory.setHere(row.key, checked));
      line.querySelector("label").prepend(box);
    }
    const picks = wheel.picksNames ? _("Who is here today, and their turns") : _("What is in play today, and the tally");
    this.#find("summary").textContent = play.isPicker ? picks : _("The tally");
    if (play.isPicker) return this.#find("#game-tally").remove();
    this.#find("#leave-out").parentElement.remove();
    for (const [n, exact] of wheel.gameChances.entries()) this.#addRow("#game-tally", play.prizes[n], exact);
  }

  #addRow(table, label, exact) {
    const line = this.#find(`${table} tbody`).insertRow();
    line.innerHTML = ROW;
    line.querySelector("bdi").textContent = this.wheel.labels[label] ?? _("No prize");
    line.querySelector(".swatch").style.background = this.wheel.colours[label] ?? "none";
    line.querySelector(".exact").textContent = exact;
    return line;
  }

  #listen() {
    const { kept } = this.memory;
    this.disc.onclick = this.#find("#spin").onclick = () => this.#spin();
    this.#find("#spin-many").onclick = () => this.#spinMany();
    this.#find("#spin-fill").onclick = () => (this.#dialog ? this.#dialog.close() : this.fillScreen());
    this.#find("#spin-reset").onclick = () => this.#change(() => {
      this.play.reset();
      this.#showResult(null);
    });
    for (const box of this.root.querySelectorAll("[data-kept]")) {
      box.onchange = ({ target: { checked } }) => this.#change(() => Object.assign(kept, { [box.dataset.kept]: checked }));
    }
  }

  // A change during a spin ends that spin at once, so that no spin goes uncounted.
  #change(action) {
    this.#motion?.finish();
    this.memory.load();
    action();
    this.memory.save();
    this.#show();
  }

  // Shows it over the whole window, and the whole screen where the browser allows.
  fillScreen(onClose = () => {}) {
    const { root } = this;
    const home = document.createComment("");
    this.#dialog = Object.assign(document.createElement("dialog"), { className: "spin-screen", ariaLabel: this.wheel.title });
    this.#dialog.onclose = () => {
      this.#motion?.finish();
      home.replaceWith(root);
      this.#dialog.remove();
      this.#dialog = null;
      this.#arrange();
      onClose();
    };
    root.replaceWith(home);
    this.#dialog.append(root);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#arrange();
    this.#show();
    root.requestFullscreen?.().catch(() => {}); // refused after a reload, which was no press
    this.#find("#spin").focus();
  }

  // Takes it off the screen at once, and records no more.
  remove() {
    this.#motion?.cancel();
    this.#dialog?.remove();
  }

  #arrange() {
    this.#find("#spin-fill").textContent = this.#dialog ? _("Close") : _("Fill the screen");
    this.#find(".tallies").open = !this.#dialog;
  }

  #spin() {
    this.#motion?.finish();
    this.memory.load();
    if (this.play.isPicker && !this.play.present.length) return this.#show();
    const { sound } = this.memory.kept;
    if (sound) wakeSound();
    const { row, place } = this.play.draw();
    this.memory.save(); // it may have begun a new round
    this.#showResult(null);
    this.#show();
    this.#motion = animateSpin(this.#place, place, (passing) => this.#turnTo(passing, sound), () => {
      if (sound) playChime();
      this.memory.load();
      this.#land(row);
    });
  }

  #spinMany() {
    this.#motion?.finish();
    for (let done = 1; done < MANY; done += 1) this.play.record(this.play.draw().row);
    const { row, place } = this.play.draw();
    this.#turnTo(place);
    this.#land(row);
  }

  #land(row) {
    this.play.record(row);
    this.memory.save();
    this.#showResult(row);
    this.#show();
  }

  #turnTo(place, clicks = false) {
    const wedgeAt = (at) => this.play.wedges.findLast(({ start }) => start <= at % 1);
    if (clicks && wedgeAt(place) !== wedgeAt(this.#place)) playClick();
    this.#place = place;
    this.disc.setAttribute("transform", `rotate(${-360 * place})`);
  }

  #showResult(row) {
    this.#shown = row;
    const text = row ? this.wheel.labels[row.label] : "";
    const landed = this.#find(".landed");
    landed.textContent = text;
    landed.classList.toggle("long", text.length > 2 * LONGEST_LARGE_WORD || text.split(/\s/).some((word) => word.length > LONGEST_LARGE_WORD));
  }

  #show() {
    const { play } = this;
    const isEmpty = play.isPicker && !play.present.length;
    this.#find(".progress").textContent = isEmpty ? _("Nobody is ticked as here.") : this.#progress();
    this.#find("#spin-many").hidden = !play.isWhole;
    this.root.classList.toggle("partial", !play.isWhole);
    this.#fillTable("#spin-tally", play.rows.map((row) => play.countOf(row)), play.spins);
    if (!play.isPicker) this.#fillTable("#game-tally", play.won, play.games);
    for (const [n, line] of [...this.#find("#spin-tally tbody").rows].entries()) {
      line.classList.toggle("had", play.hasHadTurn(play.rows[n]));
      for (const box of line.querySelectorAll("input")) box.checked = play.isHere(play.rows[n]);
    }
    for (const box of this.root.querySelectorAll("[data-kept]")) box.checked = play.kept[box.dataset.kept];
    this.#drawVeils();
  }

  #progress() {
    const { play } = this;
    if (!play.leavesOut) return play.news;
    const { length } = play.waiting;
    if (!length) return _("That was the last. The next spin starts a new round.");
    return ngettext("{count} still to be picked.", "{count} still to be picked.", length);
  }

  #fillTable(table, counts, total) {
    this.#find(`${table} .total`).textContent = formatNumber(total);
    for (const [n, line] of [...this.#find(`${table} tbody`).rows].entries()) {
      line.querySelector(".count").textContent = formatNumber(counts[n]);
      line.querySelector(".seen").textContent = total ? formatPercent(counts[n] / total) : "–";
    }
  }

  #drawVeils() {
    const { play, disc } = this;
    for (const veil of disc.querySelectorAll(".veil")) veil.remove();
    const isOut = (row) => !play.isHere(row) || (play.hasHadTurn(row) && row !== this.#shown);
    const bright = new Set(play.rows.filter((row) => !isOut(row)).flatMap((row) => row.wedges));
    const radius = disc.getBBox().width / 2;
    for (const { start, share } of play.wedges.filter((wedge) => !bright.has(wedge))) {
      const steps = Math.ceil(120 * share);
      const arc = (part) => Array.from({ length: steps + 1 }, (_unset, step) => {
        const turned = 2 * Math.PI * (start + (share * step) / steps);
        return `${part * radius * Math.sin(turned)},${-part * radius * Math.cos(turned)}`;
      });
      const veil = document.createElementNS(disc.namespaceURI, "polygon");
      veil.setAttribute("points", [...arc(VEIL.to), ...arc(VEIL.from).reverse()].join(" "));
      veil.setAttribute("class", "veil");
      disc.append(veil);
    }
  }
}
