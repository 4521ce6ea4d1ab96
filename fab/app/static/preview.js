// The right-hand side of the page. It needs preview.css.
//
//   const preview = new Preview(element, owner);
//   preview.show(design, job);   on every change; the same design twice costs nothing
//   preview.stop();              when the user leaves the design; the next one starts blank
//
// api.js describes a design, a problem and a preview. The owner may have:
//   onProblems(errors)         with [] when all is well
//   onPreview(preview)
//   onResult(data)             with report.json
//   onRemedy(remedy)           when a warning's button is pressed
//   onFile(file, name)         when the user gives a file that another names
//   onLink(link, build)        when the user goes on to a new design
//   onSave(), onSpin()
//   onUse()                    when the user is about to take or open something
//   designName()               for the file that is downloaded
//   pageAddress(build, file)   where one of the pages is shown
// element.dataset.state is "working", "ready", "problems", "failed", "stopped", "waiting", or
// "deferred" while the files wait to be asked for.

import * as api from "./api.js";
import { h } from "./elements.js";
import { remedyButtons } from "./form/remedies.js";
import * as cards from "./preview/cards.js";
import { Pace } from "./preview/pace.js";
import { Stage } from "./preview/stage.js";
import { Toolbar } from "./preview/toolbar.js";
import { _, pgettext } from "./shared/i18n.js";

// Finished designs that Undo gets back at once, if the server still has their files.
const DESIGNS_KEPT = 8;
// After this, a config that has been read is taken to be right, though its design is not done.
const MILLISECONDS_UNTIL_TRUSTED = 600;
const MILLISECONDS_BETWEEN_CHECKS = 30_000;

export class Preview {
  #stage = new Stage();
  #notices = h("div", { class: "notices", role: "alert" });
  #cards = {
    warnings: new cards.Card("", "warnings made"),
    pages: new cards.Card(_("To print and show"), "made"),
    links: new cards.Card(_("What next"), "links"),
    odds: new cards.Card(_("Odds"), "odds"),
    report: new cards.Card(_("In short"), "made"),
    sheets: new cards.Card(pgettext("sheets of stock", "Sheets"), "made"),
    files: new cards.Card(_("Files"), "made"),
  };
  #toolbar = new Toolbar({
    onCancel: () => this.#cancel(),
    onRetry: () => (this.#retrySending ?? (() => this.retry()))(),
    onMake: () => this.#start(true),
    onSave: () => this.owner.onSave?.(),
    onSpin: () => this.owner.onSpin?.(),
    designName: () => this.owner.designName?.() ?? "fab",
    pageAddress: (build, file) => this.#pageAddress(build, file),
  });
  #pace = new Pace();
  #finished = new Map();
  #design = null;
  #job = {};
  #build = null;
  #retrySending = null;
  #key = null;
  #run = null;
  #asked = false;

  constructor(element, owner = {}) {
    Object.assign(this, { element, owner });
    // A link may also be opened by another of the mouse's buttons, or by a long press.
    for (const type of ["click", "auxclick", "contextmenu"]) {
      element.addEventListener(type, ({ target }) => target.closest("a[href]") && owner.onUse?.());
    }
    element.classList.add("preview");
    const parts = [this.#stage, ...Object.values(this.#cards)].map((part) => part.element);
    element.replaceChildren(this.#toolbar.element, this.#notices, ...parts);
    // The files are gone once fab has been started again, or a shared fab has dropped them.
    addEventListener("focus", () => this.#ifDropped(() => this.#start()));
    // To make them again with nobody there would send a visitor's names to the server for ever.
    const offerAgain = () => this.#setState("deferred", _("The files are no longer kept."));
    setInterval(() => this.#ifDropped(offerAgain), MILLISECONDS_BETWEEN_CHECKS);
  }

  show(design, job = {}) {
    const key = JSON.stringify(design);
    if (key === this.#key) return;
    if (design.product !== this.#design?.product) this.stop();
    this.#key = key;
    this.#design = structuredClone(design);
    this.#retrySending = null;
    this.#job = job;
    this.#toolbar.setJob(job);
    this.#cards.warnings.heading.textContent = job.report === "manual" ? _("Before you make it") : _("Take note");
    this.#start();
  }

  /** In place of a design that still lacks something, which is no mistake. */
  wait(words, job) {
    this.stop();
    this.#toolbar.setJob(job);
    this.#setState("waiting", words);
  }

  /** For a design that could not even be sent. */
  fail(message, retry) {
    this.#abort();
    this.#key = null;
    this.#retrySending = retry;
    this.#fail(message);
  }

  /** Also drops the finished designs that Undo would get back. */
  forget() {
    this.stop();
    this.#finished.clear();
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
    this.#setState("stopped", _("Cancelled."));
  }

  /** Only the newest run is `this.#run`, and no other is listened to. `asked` is for the files. */
  async #start(asked = false) {
    this.#abort();
    this.#asked = asked;
    const [key, design] = [this.#key, this.#design];
    const run = { key, controller: new AbortController(), shown: [] };
    this.#run = run;
    this.#setState("working", _("Working…"));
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
      run.clearErrorsTimer = setTimeout(() => this.owner.onProblems?.([]), MILLISECONDS_UNTIL_TRUSTED);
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
      if (event.deferred) this.#setState("deferred", _("Many are using fab, so it makes the files when you ask."));
      if (event.problems) this.#showProblems(event);
      if (event.failure) this.#fail(event.failure.text);
    }
  }

  #setState(state, words, { build = null, notices = [] } = {}) {
    this.element.dataset.state = state;
    this.#build = build;
    this.#toolbar.show(state, words, build);
    if (state !== "ready" && state !== "deferred") this.#cards.links.element.inert = true;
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
    this.#cards.links.fill(cards.links(preview, (link) => this.owner.onLink?.(link, this.#build)));
    this.#cards.links.element.inert = false;
    this.owner.onProblems?.([]);
    this.owner.onPreview?.(preview);
  }

  #showResult(result, { key, shown }) {
    this.#finished.delete(key);
    this.#finished.set(key, shown);
    if (this.#finished.size > DESIGNS_KEPT) this.#finished.delete(this.#finished.keys().next().value);
    const onRemedy = (remedy) => {
      this.element.focus({ preventScroll: true }); // the button is about to go
      this.owner.onRemedy?.(remedy);
    };
    this.#cards.warnings.fill(cards.warnings(result, onRemedy));
    const [lead, ...summary] = result.summary;
    Object.assign(this.#stage.lead, { textContent: lead, lang: result.language });
    this.#cards.sheets.fill(cards.sheets(result));
    this.#cards.report.fill(summary.map((line) => h("p", { lang: result.language }, line)), remedyButtons(result.suggestions, onRemedy));
    this.#cards.pages.fill(cards.pages(result, this.#job.pages, (file) => this.#pageAddress(result.build, file)));
    this.#cards.files.fill(cards.files(result));
    this.#setState("ready", _("Ready."), { build: result.build });
    this.owner.onResult?.(result.data);
  }

  /** The form shows the problems. Only a file that has no field there is asked for here. */
  #showProblems({ problems, missing }) {
    const config = JSON.stringify(this.#design.config);
    const fieldless = missing.filter((name) => !config.includes(JSON.stringify(name).slice(1)));
    const designed = "designed" in this.element.dataset;
    const words = designed ? _("A setting needs mending. This is the last design that worked.") : _("A setting needs mending.");
    this.#setState("problems", words, { notices: fieldless.map((name) => this.#askForFile(name)) });
    this.owner.onProblems?.(problems);
  }

  /** Ask for a file that is named inside another. */
  #askForFile(name) {
    const chosen = ({ target }) => this.owner.onFile?.(target.files[0], name);
    return h("label", { class: "notice" }, _("These settings also need the file “{name}”.", { name }),
      h("input", { type: "file", onchange: chosen }));
  }

  #pageAddress(build, file) {
    return (this.owner.pageAddress ?? api.pageAddress)(build, file);
  }

  #fail(message) {
    this.#setState("failed", _("It did not finish."), { notices: [notice(message)] });
  }

  async #ifDropped(action) {
    const run = this.#run;
    const build = run?.shown.at(-1)?.result?.build;
    if (!build || await api.isKept(build).catch(() => true) || run !== this.#run) return;
    this.#abort();
    action();
  }
}

const notice = (text) => h("p", { class: "notice" }, text);
