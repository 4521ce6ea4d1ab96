// What is going on, and the ways to take the design away.

import { fileAddress, zipAddress } from "../api.js";
import { tag } from "./elements.js";

// A quick job is over before anybody could press Cancel, and the button would only flicker.
const MILLISECONDS_UNTIL_CANCEL = 1200;

export class Toolbar {
  #status = tag("span", { role: "status" });
  #task = tag("span", { className: "note" });
  #bar = tag("progress", { max: 1, ariaLabel: "Progress" });
  #zip = tag("a", { className: "button primary", role: "link", download: "" }, "Download all files");
  #manual = tag("a", { className: "button", role: "link", target: "_blank", title: "Opens in a new tab" }, "Manual");
  #button = tag("button", { type: "button", className: "quiet", hidden: true });
  #timer = 0;

  constructor({ onCancel, onRetry, onSave }) {
    this.onCancel = onCancel;
    this.onRetry = onRetry;
    this.element = tag("div", { className: "toolbar" },
      tag("div", { className: "doing" }, tag("p", {}, this.#status, " ", this.#task), this.#button),
      tag("div", { className: "takeaway" },
        tag("button", { type: "button", onclick: onSave }, "Save settings"), this.#manual, this.#zip),
      this.#bar);
  }

  /** `state` is the preview's. Only a finished `build` of the very design in view can be had. */
  show(state, words, build = null) {
    this.#status.textContent = words;
    this.#task.textContent = "";
    this.#bar.hidden = state !== "working";
    this.#bar.value = 0;
    for (const [link, address] of [[this.#zip, zipAddress(build)], [this.#manual, fileAddress(build, "report.html")]]) {
      link.ariaDisabled = String(!build);
      if (build) link.href = address;
      else link.removeAttribute("href");
    }
    clearTimeout(this.#timer);
    if (state === "stopped" || state === "failed") return this.#offer("Try again", this.onRetry);
    const cancellable = () => this.#offer("Cancel", this.onCancel);
    // The button stays for whoever has just pressed it, so that the keyboard keeps its place.
    if (state === "working" && document.activeElement === this.#button) return cancellable();
    this.#button.hidden = true;
    if (state === "working") this.#timer = setTimeout(cancellable, MILLISECONDS_UNTIL_CANCEL);
  }

  progress({ task, done }) {
    this.#task.textContent = task;
    this.#bar.value = done;
  }

  #offer(textContent, onclick) {
    Object.assign(this.#button, { textContent, onclick, hidden: false });
  }
}
