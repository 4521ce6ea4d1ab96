// The right-hand side of the page. It needs preview.css.
//
//   const preview = new Preview(element, {onProblems, onPreview, onResult, onRemedy});
//   preview.show(design);   on every change; the same design twice costs nothing
//   preview.stop();         when the user leaves the design; the next one starts blank
//
// api.js describes a design, a problem and a preview. onProblems gets the errors, or [] when all is
// well. onResult gets report.json. onRemedy gets a warning's remedy when its button is pressed.
// element.dataset.state is "working", "ready", "problems", "failed", "stopped", or "deferred" while
// the files wait to be asked for.

import * as api from "./api.js";
import { h } from "./elements.js";
import * as cards from "./preview/cards.js";
import { Pace } from "./preview/pace.js";
import { Stage } from "./preview/stage.js";
import { Toolbar } from "./preview/toolbar.js";

// Finished designs that Undo gets back at once, if the server still has their files.
const DESIGNS_KEPT = 8;
// After this, a config that has been read is taken to be right, though its design is not done.
const MILLISECONDS_UNTIL_TRUSTED = 600;
const MILLISECONDS_BETWEEN_CHECKS = 30_000;

export class Preview {
  #stage = new Stage();
  #notices = h("div", { class: "notices", role: "alert" });
  #cards = {
    warnings: new cards.Card("Before you make it", "warnings made"),
    odds: new cards.Card("Odds", "odds"),
    sheets: new cards.Card("Sheets", "made"),
    report: new cards.Card("Report", "made"),
    files: new cards.Card("Files", "made"),
  };
  #toolbar = new Toolbar({
    onCancel: () => this.#cancel(),
    onRetry: () => this.#start(this.#asked),
    onMake: () => this.#start(true),
    onSave: () => this.#save(),
  });
  #pace = new Pace();
  #finished = new Map();
  #design = null;
  #key = null;
  #run = null;
  #asked = false;

  constructor(element, { onProblems = () => {}, onPreview = () => {}, onResult = () => {}, onRemedy = () => {} } = {}) {
    Object.assign(this, { element, onProblems, onPreview, onResult, onRemedy });
    element.classList.add("preview");
    const parts = [this.#stage, ...Object.values(this.#cards)].map((part) => part.element);
    element.replaceChildren(this.#toolbar.element, this.#notices, ...parts);
    // The files are gone once fab has been started again, or a shared fab has dropped them.
    addEventListener("focus", () => this.#ifDropped(() => this.#start()));
    // To make them again with nobody there would send a visitor's names to the server for ever.
    const offerAgain = () => this.#setState("deferred", "The files are no longer kept.");
    setInterval(() => this.#ifDropped(offerAgain), MILLISECONDS_BETWEEN_CHECKS);
  }

  show(design) {
    const key = JSON.stringify(api.complete(design));
    if (key === this.#key) return;
    if (design.product !== this.#design?.product) this.stop();
    this.#key = key;
    this.#design = structuredClone(design);
    this.#start();
  }

  /** The same design again, for when the server has been given files that it lacked. */
  retry() {
    this.#start(this.#asked);
  }

  stop() {
    this.#abort();
    this.#design = null;
    this.#key = null;
    this.#pace = new Pace();
    this.#stage.clear();
    for (const card of Object.values(this.#cards)) card.fill();
    delete this.element.dataset.designed;
    this.#setState("stopped", "");
  }

  #abort() {
    this.#run?.controller.abort();
    clearTimeout(this.#run?.clearErrorsTimer);
    this.#run = null;
    this.#pace.ended(false);
  }

  #cancel() {
    this.#abort();
    this.#setState("stopped", "Cancelled.");
  }

  /** Only the newest run is `this.#run`, and no other is listened to. `asked` is for the files. */
  async #start(asked = false) {
    this.#abort();
    this.#asked = asked;
    const [key, design] = [this.#key, this.#design];
    const run = { key, controller: new AbortController(), shown: [] };
    this.#run = run;
    this.#setState("working", "Working…");
    try {
      const earlier = this.#finished.get(key);
      const kept = earlier && (await api.isKept(earlier.at(-1).result.build));
      const options = { pauses: asked ? [0, 0] : this.#pace.pauses, deferrable: !asked, signal: run.controller.signal };
      for await (const event of kept ? earlier : api.make(design, options)) {
        if (run !== this.#run) return;
        this.#handleEvent(event, run);
      }
    } catch (error) {
      if (run === this.#run) this.#fail(error.message);
    }
  }

  #handleEvent(event, run) {
    this.#toolbar.showPlace(event.queued);
    if (event.queued) return;
    if (event.checked) {
      run.clearErrorsTimer = setTimeout(() => this.onProblems([]), MILLISECONDS_UNTIL_TRUSTED);
    } else if (event.progress) {
      this.#pace.working(run.shown.length ? "files" : "design");
      this.#toolbar.progress(event.progress);
    } else {
      clearTimeout(run.clearErrorsTimer);
      this.#pace.ended(!event.problems && !event.failure);
      run.shown.push(event);
      if (event.preview) this.#showPreview(event.preview);
      if ("scene" in event) this.#stage.showScene(event.scene);
      if (event.result) this.#showResult(event.result, run);
      if (event.deferred) this.#setState("deferred", "Many are using fab, so it makes the files when you ask.");
      if (event.problems) this.#showProblems(event);
      if (event.failure) this.#fail(event.failure.text);
    }
  }

  #setState(state, words, { build = null, notices = [] } = {}) {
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
    this.#cards.warnings.fill(cards.warnings(result, (remedy) => {
      this.element.focus({ preventScroll: true }); // the button is about to go
      this.onRemedy(remedy);
    }));
    const [lead, ...summary] = result.summary;
    this.#stage.lead.textContent = lead;
    this.#cards.sheets.fill(cards.sheets(result));
    this.#cards.report.fill(cards.report(result.build, summary));
    this.#cards.files.fill(cards.files(result));
    this.#setState("ready", "Ready.", { build: result.build });
    this.onResult(result.data);
  }

  /** The form shows the problems. Only a file that has no field there is asked for here. */
  #showProblems({ problems, missing }) {
    const config = JSON.stringify(this.#design.config);
    const fieldless = missing.filter((name) => !config.includes(JSON.stringify(name).slice(1)));
    const designed = "designed" in this.element.dataset;
    const words = designed ? "A setting needs mending. This is the last design that worked." : "A setting needs mending.";
    this.#setState("problems", words, { notices: fieldless.map((name) => this.#askForFile(name)) });
    this.onProblems(problems);
  }

  /** Ask for a file that is named inside another. */
  #askForFile(name) {
    const chosen = async ({ target }) => {
      try {
        await api.uploadBeside(target.files[0], name);
        this.show(this.#design);
      } catch (error) {
        this.#notices.append(notice(error.message));
      }
    };
    return h("label", { class: "notice" }, `These settings also need the file “${name}”.`,
      h("input", { type: "file", onchange: chosen }));
  }

  #fail(message) {
    this.#setState("failed", "It did not finish.", { notices: [notice(message)] });
  }

  async #ifDropped(action) {
    const run = this.#run;
    const build = run?.shown.at(-1)?.result?.build;
    if (!build || await api.isKept(build) || run !== this.#run) return;
    this.#abort();
    action();
  }

  async #save() {
    try {
      const file = await api.save(this.#design);
      const href = URL.createObjectURL(file);
      h("a", { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      this.#notices.replaceChildren(notice(error.message));
    }
  }
}

const notice = (text) => h("p", { class: "notice" }, text);
