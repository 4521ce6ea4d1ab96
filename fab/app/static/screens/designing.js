// The screen to design on. It joins one job's design to its form and to the preview.

import * as api from "../api.js";
import { button, h } from "../form/elements.js";
import { showFaults } from "../form/faults.js";
import { Form } from "../form/form.js";
import { Layout } from "../form/layout.js";
import { Readings } from "../form/readings.js";
import { drawOffers, offersHolder } from "../form/remembered.js";
import { forEditing, forSending, keyAt, keyTree } from "../form/schema.js";
import { showColours } from "../form/sectors.js";
import { Wording } from "../form/wording.js";
import { Preview } from "../preview.js";
import { Design, same, withValue } from "../state/design.js";
import { doubtServer, filesIn, keepAll, sendBeside, withFilesSent } from "../state/files.js";
import * as workshop from "../state/workshop.js";
import { addressOf } from "./gallery.js";
import { leadTo } from "./jump.js";
import { announce, attempt, clearNotice, notify } from "./notice.js";
import { keepingPlace } from "./place.js";

// A half-typed value is no mistake yet, so a message waits this long after a keystroke, in ms.
const TYPING_PAUSE = 700;

const [root, previewElement, undo, redo] = ["#form", "#preview", "#undo", "#redo"].map((id) => document.querySelector(id));

// One preview serves every job, and speaks to whichever is open.
let open = null;
const preview = new Preview(previewElement, {
  onProblems: (problems) => open?.takeProblems(problems),
  onPreview: ({ spinner }) => open?.takeColours(spinner?.sectors ?? []),
  inWords: (text, key) => open?.wording.help(text, key ?? "") ?? text,
});

root.addEventListener("redrawn", () => open.refresh());

// What does not depend on the user: the job's keys under its own labels, and its example.
export async function prepared(job) {
  const tree = keyTree(await api.schema(job.product));
  for (const [dotted, title] of Object.entries(job.labels)) keyAt(tree, dotted).title = title;
  await keepAll(job.example);
  return { tree, example: forEditing(tree, job.example) };
}

export class Designing {
  #problems = [];
  #colours = new Map();
  #lastKeystroke = -Infinity;
  #waiting;
  #sends = 0;
  #resent;

  constructor(jobs, job, { tree, example }) {
    Object.assign(this, { jobs, job, tree, example });
    const commands = Object.fromEntries(jobs.toReversed().map((each) => [each.product, each.title]));
    this.wording = new Wording(tree, commands);
    this.design = new Design(job.name, example);
    // A coupon's readings hold only for the settings that it was cut with.
    if (this.design.isNew || !job.readings) this.#follow();
    this.design.addEventListener("replace", () => keepingPlace(root, () => this.draw()));
    this.design.addEventListener("change", ({ detail }) => this.#changed(detail));
    this.design.addEventListener("unsaved", () =>
      notify("This browser has no room to remember the design. Save its settings before you leave.", "bad"));
    root.oninput = () => (this.#lastKeystroke = performance.now());
    root.dataset.job = job.name;
    open = this;
    this.draw();
    this.#send();
  }

  close() {
    open = null;
    delete root.dataset.job;
    clearTimeout(this.#waiting);
    preview.stop();
  }

  draw() {
    const { jobs, job, tree, design, wording } = this;
    this.form = new Form({ jobs, job, tree, design, wording, unit: workshop.unit(), attempt, announce });
    this.offers = offersHolder();
    this.layout = new Layout(this.form, ({ keys }) => keys.includes("material.thickness") && this.offers);
    if (job.readings && this.readings?.form.unit !== this.form.unit) this.readings = new Readings(this.form);
    this.general = h("div", { class: "general" });
    const tabs = job.tabs.map(([name, words]) =>
      h("a", { href: addressOf({ name }), "aria-current": name === job.name && "page" }, words));
    root.replaceChildren(
      h("header", {}, h("h1", { tabindex: -1 }, job.title), h("p", {}, job.blurb),
        tabs.length > 0 && h("nav", { class: "tabs", "aria-label": "Ways to do this job" }, tabs)),
      this.general, ...this.layout.elements, this.readings?.element ?? "", this.layout.rest,
      h("div", { class: "actions" }, button("Start again from the example", () => this.#startAgain(), { class: "quiet" })));
    this.refresh();
  }

  // After the unit has changed: the same design and the same faults, in other words.
  redraw() {
    keepingPlace(root, () => this.draw());
    this.#showProblems();
    this.#send();
  }

  takeProblems(problems) {
    clearTimeout(this.#waiting);
    // A server that was restarted has lost its uploads, and says that they are missing.
    const { state } = this.design;
    const blamesUpload = ({ key }) => filesIn(key ? state.config[key.split(".")[0]] : state).some((file) => file.upload);
    if (this.#resent !== state.config && problems.some(blamesUpload)) {
      this.#resent = state.config;
      doubtServer();
      return this.#send(true);
    }
    this.#problems = problems;
    const wait = problems.length ? this.#lastKeystroke + TYPING_PAUSE - performance.now() : 0;
    this.#waiting = setTimeout(() => this.#showProblems(), wait);
  }

  takeColours(sectors) {
    this.#colours = new Map(sectors.map(({ label, colour }) => [label, colour]));
    showColours(root, this.#colours);
  }

  #showProblems() {
    showFaults(root, this.general, this.#problems, this.form);
    this.refresh();
  }

  #follow() {
    const { state, things } = workshop.followed(this.tree, this.design.state);
    this.design.amend(state);
    const named = things.filter((thing) => thing !== "paper");
    if (named.length) notify(`Filled in: your ${new Intl.ListFormat("en-GB").format(named)}.`);
  }

  #startAgain() {
    this.design.replace(workshop.followed(this.tree, { config: this.example, notes: {} }).state, "restart");
    notify("This is the example again. Undo brings your design back.");
  }

  #changed({ before, cause }) {
    // It spoke of the design as it was, and on a phone it would hide the next fault.
    clearNotice();
    if (cause === "edit") {
      const state = workshop.learnt(this.tree, before, this.design.state);
      this.design.amend(withValue(state, ["notes", "begun"], true));
    }
    if (cause === "history") workshop.unlearn(this.tree, before, this.design.state);
    clearTimeout(this.#waiting);
    // The preview says nothing about a config that it has already seen.
    if (same(before.config, this.design.state.config)) return this.#showProblems();
    this.refresh();
    this.#send();
  }

  refresh() {
    undo.disabled = !this.design.canUndo;
    redo.disabled = !this.design.canRedo;
    this.layout.refresh();
    showColours(root, this.#colours);
    drawOffers(this.offers, this.form);
    this.readings?.refresh();
    leadTo(root.querySelector("[data-fault]"));
  }

  // `aria-busy` holds from a change until the preview has it.
  async #send(afresh = false) {
    const send = ++this.#sends;
    const { config, notes } = this.design.state;
    root.ariaBusy = "true";
    let ready = forSending(this.tree, config);
    await attempt(async () => {
      await sendBeside(notes.beside);
      ready = await withFilesSent(ready);
    });
    if (send !== this.#sends || open !== this) return;
    preview.show(this.job.product, ready);
    if (afresh) preview.retry();
    this.readings?.load(ready);
    root.ariaBusy = null;
  }
}
