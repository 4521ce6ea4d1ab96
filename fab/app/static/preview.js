// The right-hand side of the page. It needs preview.css.
//
//   const preview = new Preview(element, {onProblems, onResult});
//   preview.show(product, config);   on every change; the same config twice costs nothing
//   preview.stop();                  when the user leaves the design
//
// onProblems gets [{key, message}], and [] when all is well. A key is dotted, with list positions
// from 0: "sectors.2.label". It is null for a fault of the whole design. onResult gets report.json.
// element.dataset.state is "working", "ready", "problems", "failed" or "stopped".
// The zip's link is named "Download all files", and the config's button "Save settings".

import * as api from "./api.js";

const tag = (name, properties, ...children) => {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
};

export class Preview {
  constructor(element, { onProblems = () => {}, onResult = () => {} } = {}) {
    Object.assign(this, { element, onProblems, onResult });
    this.status = tag("p", { role: "status" });
    this.picture = tag("img", { alt: "The design" });
    this.odds = tag("ul");
    this.zip = tag("a", { download: "" }, "Download all files");
    element.classList.add("preview");
    element.replaceChildren(this.status, this.picture, this.odds, this.zip);
  }

  stop() {
    this.running?.abort();
    this.asked = null;
  }

  async show(product, config) {
    const asked = JSON.stringify([product, config]);
    if (asked === this.asked) return;
    this.stop();
    this.asked = asked;
    const { signal } = (this.running = new AbortController());
    this.zip.removeAttribute("href");
    this.say("working", "Working");
    try {
      for await (const event of api.make(product, config, { pauses: [0, 0.4], signal })) {
        if (!signal.aborted) this.take(event);
      }
    } catch (error) {
      if (!signal.aborted) this.say("failed", error.message);
    }
  }

  say(state, text) {
    this.element.dataset.state = state;
    this.status.textContent = text;
  }

  take({ preview, result, problems, failure }) {
    if (preview) {
      const drawn = new DOMParser().parseFromString(preview.picture, "text/html").body.firstChild;
      const svg = drawn && encodeURIComponent(new XMLSerializer().serializeToString(drawn));
      this.picture.src = drawn?.src ?? `data:image/svg+xml,${svg}`;
      const rows = preview.odds.map(({ label, chance }) => `${label}: ${(100 * chance).toFixed(1)}%`);
      this.odds.replaceChildren(...rows.map((row) => tag("li", {}, row)));
      this.onProblems([]);
    } else if (result) {
      this.zip.href = api.zipAddress(result.build);
      this.say("ready", "Ready");
      this.onResult(result.data);
    } else if (problems) {
      this.say("problems", problems.map(({ message }) => message).join(" "));
      this.onProblems(problems);
    } else if (failure) {
      this.say("failed", failure);
    }
  }
}
