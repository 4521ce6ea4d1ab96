// The screen to design on. It joins one job's design to its form and to the preview.

import * as api from "../api.js";
import { button, h } from "../elements.js";
import { Form } from "../form/form.js";
import { Layout } from "../form/layout.js";
import { showProblems } from "../form/problems.js";
import { Readings } from "../form/readings.js";
import { applyRemedy } from "../form/remedies.js";
import { drawOffers, offersHolder } from "../form/remembered.js";
import { forEditing, forSending } from "../form/schema.js";
import { showColours } from "../form/sectors.js";
import { Preview } from "../preview.js";
import { Design, same, withValue } from "../state/design.js";
import { forgetSent, filesIn, keepAll, sendBeside, withFilesSent } from "../state/files.js";
import { withoutStaleSettings } from "../state/roll-settings.js";
import * as workshop from "../state/workshop.js";
import { addressOf } from "./gallery.js";
import { leadTo } from "./jump.js";
import { announce, attempt, clearNotice, notify } from "./notice.js";
import { keepFocus } from "./focus.js";

// A half-typed value is no mistake yet, so a message waits this long after a keystroke, in ms.
const TYPING_PAUSE = 700;

const [root, previewElement, undo, redo] = ["#form", "#preview", "#undo", "#redo"].map((id) => document.querySelector(id));

// One preview serves every job, and speaks to whichever is open.
let open = null;
const preview = new Preview(previewElement, {
  onProblems: (problems) => open?.takeProblems(problems),
  onPreview: ({ spinner }) => open?.takeColours(spinner?.sectors ?? []),
  onRemedy: (remedy) => open?.takeRemedy(remedy),
});

root.addEventListener("redrawn", () => open.refresh());

// Loads what does not depend on the user: the job's keys and its example.
export async function loadJob(job) {
  const tree = await api.keys(job);
  await keepAll(job.example);
  return { tree, example: forEditing(tree, job.example) };
}

export class DesignScreen {
  #problems = [];
  #colours = new Map();
  #lastKeystroke = -Infinity;
  #waiting;
  #sends = 0;
  #resent;

  constructor(jobs, job, { tree, example }) {
    Object.assign(this, { jobs, job, tree, example });
    this.design = new Design(job, example);
    // A test piece's readings hold only for the settings that it was cut with.
    if (this.design.isNew || !job.readings) this.#fillFromWorkshop();
    this.design.addEventListener("replace", () => keepFocus(root, () => this.draw()));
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
    const { jobs, job, tree, design } = this;
    this.form = new Form({ jobs, job, tree, design, unit: workshop.unit(), attempt, announce });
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

  // For a change of unit, after which the server words its messages anew.
  redraw() {
    keepFocus(root, () => this.draw());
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
      forgetSent();
      return this.#send(true);
    }
    this.#problems = problems;
    const wait = problems.length ? this.#lastKeystroke + TYPING_PAUSE - performance.now() : 0;
    this.#waiting = setTimeout(() => this.#showProblems(), wait);
  }

  takeRemedy(remedy) {
    applyRemedy(this.design, this.tree, remedy);
    announce("Changed. Undo takes it back.");
  }

  takeColours(sectors) {
    this.#colours = new Map(sectors.map(({ label, colour }) => [label, colour]));
    showColours(root, this.#colours);
  }

  #showProblems() {
    showProblems(root, this.general, this.#problems, (remedy) => this.takeRemedy(remedy));
    this.refresh();
  }

  #fillFromWorkshop() {
    const { state, things } = workshop.fillIn(this.tree, this.design.state);
    this.design.amend(state);
    const named = things.filter((thing) => thing !== "paper");
    if (named.length) notify(`Filled in: your ${new Intl.ListFormat("en-GB").format(named)}.`);
  }

  #startAgain() {
    this.design.replace(workshop.fillIn(this.tree, { config: this.example, notes: {} }).state, "restart");
    notify("This is the example again. Undo brings your design back.");
  }

  #changed({ before, cause }) {
    // It spoke of the design as it was, and on a phone it would hide the next fault.
    clearNotice();
    if (cause === "edit") {
      const state = workshop.rememberChanges(this.tree, before, this.design.state);
      const config = withoutStaleSettings(before.config, state.config);
      this.design.amend(withValue({ ...state, config }, ["notes", "begun"], true));
      if (!same(config, state.config)) keepFocus(root, () => this.draw());
    }
    if (cause === "history") workshop.revertChanges(this.tree, before, this.design.state);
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
    preview.show({ product: this.job.product, job: this.job.name, unit: this.form.unit, config: ready });
    if (afresh) preview.retry();
    this.readings?.load(ready);
    root.ariaBusy = null;
  }
}
