// The screen to design on. It joins one design to its form and to the preview.

import { button, h } from "../elements.js";
import { followRows } from "../form/attendance.js";
import { Form } from "../form/form.js";
import { Layout } from "../form/layout.js";
import { showProblems } from "../form/problems.js";
import { Readings } from "../form/readings.js";
import { applyRemedy } from "../form/remedies.js";
import { describeFilled, drawOffers, offersHolder } from "../form/remembered.js";
import { showColours } from "../form/sectors.js";
import { Preview } from "../preview.js";
import { _, pgettext } from "../shared/i18n.js";
import { Design, same } from "../state/design.js";
import { filesIn, forgetSent, keep } from "../state/files.js";
import { LONGEST_NAME, addressOf, freeName } from "../state/library.js";
import { prepare, saveDesign } from "../state/making.js";
import { withoutStaleSettings } from "../state/roll-settings.js";
import * as workshop from "../state/workshop.js";
import { viewerAddress } from "../viewer/address.js";
import { askToDelete, copyDesign, followLink } from "./design-actions.js";
import { keepFocus } from "./focus.js";
import { leadTo } from "./jump.js";
import { announce, attempt, clearNotice, notify } from "./notice.js";
import { showSpinner } from "./spinning.js";

// A half-typed value is no mistake yet, so a message waits this long after a keystroke, in ms.
const TYPING_PAUSE = 700;
const NO_ROOM = _("This browser has no room to remember the design. Save its settings before you leave.");

const [root, previewElement, undo, redo] = ["#form", "#preview", "#undo", "#redo"].map((id) => document.querySelector(id));

// One preview serves every design, and speaks to whichever is open.
let open = null;
const preview = new Preview(previewElement, {
  onProblems: (problems) => open?.takeProblems(problems),
  onPreview: (shown) => open?.takePreview(shown),
  onRemedy: (remedy) => open.takeRemedy(remedy),
  onFile: (file, name) => attempt(() => open.takeFile(file, name)),
  onLink: (link, build) => attempt(() => open.follow(link, build)),
  onSave: () => attempt(() => open.save()),
  onSpin: () => open.spin(),
  designName: () => open.design.name,
  onUse: () => open.design.keep(),
  pageAddress: (build, file) => viewerAddress(open.design, build, file),
});

root.addEventListener("redrawn", () => open.refresh());

export const forgetPreviews = () => preview.forget();

export class DesignScreen {
  #problems = [];
  #colours = new Map();
  #lastKeystroke = -Infinity;
  #waiting;
  #sends = 0;
  #resent;
  // The preview of the design as it is now, once that has come.
  #shown = null;
  #wantsSpin = false;
  #spinner = null;

  // A record with no state starts from the example. `goTo(record, said)` opens another design, or the gallery.
  constructor({ jobs, job, tree, example, goTo }, record) {
    Object.assign(this, { jobs, job, tree, example, goTo });
    this.design = new Design(record.state ? record : { ...record, name: freeName(jobs, job.title), state: this.#firstState() });
    this.design.addEventListener("step", ({ detail: { before } }) =>
      followRows(record.id, before.config.sectors, this.design.state.config.sectors));
    this.design.addEventListener("replace", () => keepFocus(root, () => this.draw()));
    this.design.addEventListener("change", ({ detail }) => this.#changed(detail));
    this.design.addEventListener("unsaved", () => notify(NO_ROOM, "bad"));
    root.oninput = ({ inputType }) => {
      if (inputType) this.#lastKeystroke = performance.now();
    };
    Object.assign(root.dataset, { job: job.name, design: record.id });
    open = this;
    this.draw();
    this.#send();
  }

  close() {
    open = null;
    this.design.close();
    delete root.dataset.job;
    delete root.dataset.design;
    root.replaceChildren();
    clearTimeout(this.#waiting);
    this.#spinner?.remove();
    preview.stop();
  }

  draw() {
    const { jobs, job, tree, design } = this;
    this.form = new Form({ jobs, job, tree, design, unit: workshop.unit(), attempt, announce });
    this.offers = offersHolder();
    this.layout = new Layout(this.form, ({ keys }) => keys.includes("material.thickness") && this.offers);
    if (job.readings && this.readings?.form.unit !== this.form.unit) this.readings = new Readings(this.form);
    this.general = h("div", { class: "general" });
    root.replaceChildren(this.#header(), this.general, ...this.layout.elements, this.readings?.element ?? "",
      this.layout.language, this.layout.rest,
      h("div", { class: "actions" }, button(_("Start again from the example"), () => this.#startAgain(), { class: "quiet" })));
    this.#showTitle();
    this.refresh();
  }

  #header() {
    const { jobs, job, design } = this;
    const tabs = job.tabs.map(([name, words]) => (name === job.name
      ? h("a", { href: addressOf(design), "aria-current": "page" }, words)
      : h("a", { href: `#/${name}` }, words)));
    const name = h("input", {
      value: design.name,
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      oninput: () => {
        if (name.value.trim()) design.rename(name.value.trim());
        this.#showTitle();
      },
      onblur: () => Object.assign(name, { value: design.name }),
    });
    const copy = () => attempt(() => {
      design.keep();
      return this.goTo(copyDesign(jobs, design), _("This is a copy. “{name}” is in My designs.", { name: design.name }));
    });
    return h("header", {}, h("h1", { tabindex: -1 }, job.title), h("p", {}, job.blurb),
      tabs.length > 0 && h("nav", { class: "tabs", "aria-label": _("Ways to do this job") }, tabs),
      h("div", { class: "naming" }, h("label", { class: "outside-design" }, h("span", { class: "label" }, _("Name in My designs")), name),
        job.spins && button(pgettext("button", "Spin"), () => this.spin(), { class: "spin if-narrow" }),
        button(pgettext("button", "Copy"), copy, { class: "quiet" }),
        button(pgettext("button", "Delete"), () => askToDelete(jobs, design, () => this.goTo(null, _("Deleted."))), { class: "quiet" })));
  }

  #showTitle() {
    document.title = `${this.design.name} · fab`;
  }

  // Throws if the user has changed the design, and the browser could not keep that.
  requireStored() {
    if (this.design.canUndo && !this.design.isStored) throw new Error(NO_ROOM);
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
    const blamesUpload = ({ key }) => filesIn([state.notes.beside, key ? state.config[key.split(".")[0]] : state]).some((file) => file.upload);
    if (this.#resent !== state.config && problems.some(blamesUpload)) {
      this.#resent = state.config;
      forgetSent();
      return this.#send(true);
    }
    this.#problems = problems;
    if (problems.length && this.#wantsSpin) this.#leaveSpinner();
    const wait = problems.length ? this.#lastKeystroke + TYPING_PAUSE - performance.now() : 0;
    this.#waiting = setTimeout(() => this.#showProblems(), wait);
  }

  takePreview(shown) {
    this.#shown = shown;
    this.#colours = new Map(shown.spinner?.sectors.map(({ label, colour }) => [label, colour]));
    showColours(root, this.#colours);
    this.#showAnswers();
    if (this.#wantsSpin) this.spin();
  }

  takeRemedy(remedy) {
    applyRemedy(this.design, this.tree, remedy);
    announce(_("Changed. Undo takes it back."));
  }

  async takeFile(file, name) {
    const others = (this.design.state.notes.beside ?? []).filter((each) => each.name !== name);
    this.design.note(["beside"], [...others, { ...await keep(file), name }]);
  }

  async follow(link, build) {
    const { jobs, design } = this;
    design.keep();
    const record = await followLink(jobs, design, link, build);
    if (open !== this) return;
    await this.goTo(record, _("This is a new design. “{name}” is in My designs.", { name: design.name }));
    root.querySelector(".taps")?.closest(".card").scrollIntoView();
  }

  async save() {
    this.design.keep();
    await saveDesign(this.job, this.design);
  }

  // It opens as soon as the preview is here. The address says so, for a reload or a bookmark.
  spin() {
    this.design.keep();
    if (this.#problems.length) return notify(_("A setting needs mending before the wheel can spin."), "bad");
    this.#wantsSpin = true;
    history.replaceState(null, "", `${addressOf(this.design)}/spin`);
    if (this.#shown) this.#spinner ??= showSpinner(this.design.id, this.#shown, () => this.#leaveSpinner());
  }

  #leaveSpinner() {
    if (open !== this) return;
    this.#wantsSpin = false;
    this.#spinner = null;
    history.replaceState(null, "", addressOf(this.design));
    keepFocus(root, () => this.draw()); // who is here may have changed
  }

  #showProblems() {
    showProblems(root, this.general, this.#problems, (remedy) => this.takeRemedy(remedy));
    this.refresh();
  }

  #showAnswers() {
    for (const each of root.querySelectorAll(".answer")) each.remove();
    for (const [key, words] of Object.entries(this.#shown?.answers ?? {})) {
      root.querySelector(`[data-key="${key}"] > .help`)?.before(h("p", { class: "good answer" }, words));
    }
  }

  #firstState() {
    const { config, filled } = workshop.fillIn(this.job, this.tree, this.example);
    const form = { tree: this.tree, unit: workshop.unit() };
    const named = filled.filter(([thing]) => thing !== "paper").map((each) => describeFilled(form, each));
    if (named.length) notify(named.join("\n"));
    return { config, notes: {} };
  }

  #startAgain() {
    this.design.replace(this.#firstState(), "restart");
    notify(_("This is the example again. Undo brings your design back."));
  }

  #changed({ before, cause }) {
    // It spoke of the design as it was, and on a phone it would hide the next fault.
    clearNotice();
    const { state } = this.design;
    if (cause !== "restart") workshop.rememberChanges(this.tree, before.config, state.config);
    const config = cause === "edit" ? withoutStaleSettings(before.config, state.config) : state.config;
    if (!same(config, state.config)) {
      this.design.amend({ ...state, config });
      keepFocus(root, () => this.draw());
    }
    clearTimeout(this.#waiting);
    // The preview says nothing about a design that it has already seen.
    if (same([before.config, before.notes.beside], [config, state.notes.beside])) return this.#showProblems();
    this.#shown = null;
    // They are for the design as it was, and could undo this change.
    for (const remedy of root.querySelectorAll("[data-fault] button")) remedy.disabled = true;
    this.refresh();
    this.#send();
  }

  refresh() {
    undo.disabled = !this.design.canUndo;
    redo.disabled = !this.design.canRedo;
    this.layout.refresh();
    showColours(root, this.#colours);
    this.#showAnswers();
    drawOffers(this.offers, this.form);
    this.readings?.refresh();
    leadTo(root.querySelector("[data-fault]"), this.job.report === "verdict" ? _("See the verdict") : _("See it and download"));
  }

  // `aria-busy` holds from a change until the preview has it.
  async #send(afresh = false) {
    const send = ++this.#sends;
    const { job, tree, design: { state } } = this;
    const [awaited, words] = job.awaits ?? [];
    if (awaited && !awaited.some((key) => key in state.config)) {
      preview.wait(words, job);
      root.ariaBusy = null;
      return this.takeProblems([]);
    }
    root.ariaBusy = "true";
    const ready = await prepare(job, tree, state).catch((error) => error);
    if (send !== this.#sends || open !== this) return;
    root.ariaBusy = null;
    if (ready instanceof Error) return preview.fail(ready.message, () => this.#send());
    preview.show(ready, job);
    if (afresh) preview.retry();
    this.readings?.load(ready.config);
  }
}
