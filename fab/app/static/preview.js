// The right-hand side of the page. It needs preview.css.
//
//   const preview = new Preview(element, {onProblems, onPreview, onResult, inWords});
//   preview.show(product, config);   on every change; the same config twice costs nothing
//   preview.stop();                  when the user leaves the design; the next one starts blank
//
// onProblems gets [{key, message}], and [] when all is well. A key is dotted, with list positions
// from 0: "sectors.2.label". It is null for a fault of the whole design. onResult gets report.json.
// onPreview gets each design as api.js gives it.
// inWords puts one of fab's messages, which name `keys`, in the words of the form.
// element.dataset.state is "working", "ready", "problems", "failed" or "stopped".

import * as api from "./api.js";
import * as cards from "./preview/cards.js";
import { sentence, tag } from "./preview/elements.js";
import { Pace } from "./preview/pace.js";
import { Stage } from "./preview/stage.js";
import { Toolbar } from "./preview/toolbar.js";

// Finished designs that Undo gets back at once. The server keeps the files of more than these.
const DESIGNS_KEPT = 8;
// After this, a config that has been read is taken to be right, though its design is not done.
const MILLISECONDS_UNTIL_TRUSTED = 600;

export class Preview {
  #stage = new Stage();
  #notices = tag("div", { className: "notices", role: "alert" });
  #cards = {
    warnings: new cards.Card("Before you make it", "warnings made"),
    odds: new cards.Card("Odds", "odds"),
    sheets: new cards.Card("Sheets", "made"),
    report: new cards.Card("Report", "made"),
    files: new cards.Card("Files", "made"),
  };
  #toolbar = new Toolbar({
    onCancel: () => this.#cancel(),
    onRetry: () => this.#start(),
    onSave: () => this.#save(),
  });
  #pace = new Pace();
  #finished = new Map();
  #design = null;
  #run = null;

  constructor(element, { onProblems = () => {}, onPreview = () => {}, onResult = () => {}, inWords = (text) => text } = {}) {
    Object.assign(this, { element, onProblems, onPreview, onResult, inWords });
    element.classList.add("preview");
    const parts = [this.#stage, ...Object.values(this.#cards)].map((part) => part.element);
    element.replaceChildren(this.#toolbar.element, this.#notices, ...parts);
    // The user may have started fab again meanwhile, and then its files are gone.
    addEventListener("focus", () => this.#checkKept());
  }

  show(product, config) {
    const key = JSON.stringify(api.design(product, config));
    if (key === this.#design?.key) return;
    if (product !== this.#design?.product) this.stop();
    this.#design = { key, product, config: structuredClone(config) };
    this.#start();
  }

  /** The same design again, for when the server has been given files that it lacked. */
  retry() {
    this.#start();
  }

  stop() {
    this.#abandon();
    this.#design = null;
    this.#pace = new Pace();
    this.#stage.clear();
    for (const card of Object.values(this.#cards)) card.fill();
    delete this.element.dataset.designed;
    this.#say("stopped", "");
  }

  #abandon() {
    this.#run?.controller.abort();
    clearTimeout(this.#run?.trusting);
    this.#run = null;
    this.#pace.ended(false);
  }

  #cancel() {
    this.#abandon();
    this.#say("stopped", "Cancelled.");
  }

  /** Only the newest run is `this.#run`, and no other is listened to. */
  async #start() {
    this.#abandon();
    const { key, product, config } = this.#design;
    const run = (this.#run = { key, controller: new AbortController(), shown: [] });
    this.#say("working", "Working…");
    try {
      const earlier = this.#finished.get(key);
      const kept = earlier && (await api.isKept(earlier.at(-1).result.build));
      const options = { pauses: this.#pace.pauses, signal: run.controller.signal };
      for await (const event of kept ? earlier : api.make(product, config, options)) {
        if (run !== this.#run) return;
        this.#take(event, run);
      }
    } catch (error) {
      if (run === this.#run) this.#fail(error.message);
    }
  }

  #take(event, run) {
    if (event.checked) {
      run.trusting = setTimeout(() => this.onProblems([]), MILLISECONDS_UNTIL_TRUSTED);
    } else if (event.progress) {
      this.#pace.working(run.shown.length ? "files" : "design");
      this.#toolbar.progress(event.progress);
    } else {
      clearTimeout(run.trusting);
      this.#pace.ended(!event.problems && !event.failure);
      run.shown.push(event);
      if (event.preview) this.#showPreview(event.preview);
      if ("scene" in event) this.#stage.showScene(event.scene);
      if (event.result) this.#showResult(event.result, run);
      if (event.problems) this.#showProblems(event);
      if (event.failure) this.#fail(event.failure);
    }
  }

  #say(state, words, { build = null, notices = [] } = {}) {
    this.element.dataset.state = state;
    this.#toolbar.show(state, words, build);
    // The files of an earlier design stay in view, but must not be taken for this one's.
    for (const card of this.element.querySelectorAll(".made")) card.inert = !build;
    // A notice stays until its outcome is known, so that the picture does not jump at each key.
    if (state !== "working") this.#notices.replaceChildren(...notices);
  }

  #showPreview(preview) {
    this.element.dataset.designed = "";
    this.#notices.replaceChildren();
    this.#stage.showPicture(preview);
    this.#cards.odds.fill(cards.odds(preview));
    this.onProblems([]);
    this.onPreview(preview);
  }

  #showResult(result, { key, shown }) {
    this.#finished.delete(key);
    this.#finished.set(key, shown);
    if (this.#finished.size > DESIGNS_KEPT) this.#finished.delete(this.#finished.keys().next().value);
    this.#cards.warnings.fill(result.data.warnings.map((text) => tag("p", {}, sentence(this.inWords(text)))));
    const [lead, ...summary] = result.summary.map((line) => this.inWords(line));
    this.#stage.lead.textContent = lead;
    this.#cards.sheets.fill(cards.sheets(result));
    this.#cards.report.fill(cards.report(result.build, summary));
    this.#cards.files.fill(cards.files(result));
    this.#say("ready", "Ready.", { build: result.build });
    this.onResult(result.data);
  }

  /** The form shows the problems. Only a file that has no field there is asked for here. */
  #showProblems({ problems, missing }) {
    const config = JSON.stringify(this.#design.config);
    const fieldless = missing.filter((name) => !config.includes(JSON.stringify(name).slice(1)));
    const designed = "designed" in this.element.dataset;
    const words = designed ? "A setting needs mending. This is the last design that worked." : "A setting needs mending.";
    this.#say("problems", words, { notices: fieldless.map((name) => this.#request(name)) });
    this.onProblems(problems);
  }

  /** Ask for a file that is named inside another. */
  #request(name) {
    const chosen = async ({ target }) => {
      try {
        await api.uploadBeside(target.files[0], name);
        this.show(this.#design.product, this.#design.config);
      } catch (error) {
        this.#notices.append(notice(error.message));
      }
    };
    return tag("label", { className: "notice" }, `These settings also need the file “${name}”.`,
      tag("input", { type: "file", onchange: chosen }));
  }

  #fail(message) {
    this.#say("failed", "It did not finish.", { notices: [notice(message)] });
  }

  async #checkKept() {
    const run = this.#run;
    const build = run?.shown.at(-1)?.result?.build;
    if (build && !(await api.isKept(build)) && run === this.#run) this.#start();
  }

  async #save() {
    try {
      const file = await api.save(this.#design.product, this.#design.config);
      const href = URL.createObjectURL(file);
      tag("a", { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      this.#notices.replaceChildren(notice(error.message));
    }
  }
}

const notice = (text) => tag("p", { className: "notice" }, sentence(text));
