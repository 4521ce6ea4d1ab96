// What is going on, and the ways to take the design away.

import { zipAddress } from "../api.js";
import { button, h } from "../elements.js";
import { _, pgettext } from "../shared/i18n.js";

// A quick job is over before anybody could press Cancel, and the button would only flicker.
const MILLISECONDS_UNTIL_CANCEL = 1200;
const REPORT_NAMES = { manual: _("Manual"), report: _("Report"), verdict: _("Verdict") };

export class Toolbar {
  #status = h("span", { role: "status" });
  #task = h("span", { class: "note" });
  #bar = h("progress", { max: 1, "aria-label": _("Progress") });
  #zip = h("a", { class: "button primary", role: "link", tabindex: 0, download: "fab.zip" }, _("Download all files"));
  #manual = h("a", { class: "button", role: "link", target: "_blank", title: _("Opens in a new tab") });
  #button = h("button", { type: "button", class: "quiet", hidden: true });
  #make;
  #spin;
  #words = "";
  #timer = 0;

  constructor({ onCancel, onRetry, onMake, onSave, onSpin, designName, pageAddress }) {
    this.#make = button(_("Make the files"), onMake, { class: "primary", hidden: true });
    this.#spin = button(pgettext("button", "Spin"), onSpin, { class: "spin", hidden: true });
    this.#zip.onclick = () => this.#zip.setAttribute("download", `${designName()}.zip`);
    Object.assign(this, { onCancel, onRetry, pageAddress });
    this.element = h("div", { class: "toolbar" },
      h("div", { class: "doing" }, h("p", {}, this.#status, " ", this.#task), this.#button),
      h("div", { class: "takeaway" },
        this.#spin, button(_("Save settings"), onSave), this.#manual, this.#zip, this.#make),
      this.#bar);
  }

  setJob({ report = "manual", spins = false }) {
    this.#manual.textContent = REPORT_NAMES[report];
    this.#spin.hidden = !spins;
  }

  /** `state` is the preview's. Only a finished `build` of the very design in view can be had. */
  show(state, words, build = null) {
    this.#words = words;
    this.#status.textContent = words;
    const pressedMake = document.activeElement === this.#make;
    this.#make.hidden = state !== "deferred";
    this.#zip.hidden = state === "deferred";
    if (pressedMake && this.#make.hidden) this.#zip.focus({ preventScroll: true });
    this.#spin.disabled = state === "problems" || state === "waiting";
    this.#task.textContent = "";
    this.#bar.hidden = state !== "working";
    this.#bar.value = 0;
    for (const [link, address] of [[this.#zip, zipAddress(build)], [this.#manual, build && this.pageAddress(build, "report.html")]]) {
      link.ariaDisabled = String(!build);
      if (build) link.href = address;
      else link.removeAttribute("href");
    }
    clearTimeout(this.#timer);
    if (state === "stopped" || state === "failed") return this.#offer(_("Try again"), this.onRetry);
    const cancellable = () => this.#offer(_("Cancel"), this.onCancel);
    // The button stays for whoever has just pressed it, so that the keyboard keeps its place.
    if (state === "working" && document.activeElement === this.#button) return cancellable();
    this.#button.hidden = true;
    if (state === "working") this.#timer = setTimeout(cancellable, MILLISECONDS_UNTIL_CANCEL);
  }

  /** Its place in the server's queue, or nothing once it has left the queue. */
  showPlace(place) {
    const waiting = place === 1 ? _("Waiting: you are next.") : _("Waiting: number {place} in the queue.", { place });
    const words = place ? waiting : this.#words;
    if (words === this.#status.textContent) return; // a screen reader would say it again
    this.#status.textContent = words;
    this.#task.textContent = "";
  }

  progress({ task, done }) {
    this.#task.textContent = task;
    this.#bar.value = done;
  }

  #offer(textContent, onclick) {
    Object.assign(this.#button, { textContent, onclick, hidden: false });
  }
}
