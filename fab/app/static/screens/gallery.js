// The first screen: a card for each job, and a line for each of fab's other products.

import { h } from "../elements.js";
import { savedState } from "../state/design.js";

export const addressOf = (job) => `#/${job.name}`;

const card = (job) => h("li", {}, h("a", { href: addressOf(job), class: "job" },
  h("div", { class: "shelf" },
    h("img", { src: `static/pictures/${job.name}.webp`, alt: "" }),
    savedState(job.name)?.notes.begun && h("span", { class: "badge" }, "Continue")),
  h("h2", {}, job.title), h("p", {}, job.blurb)));

const line = (job) => h("li", {}, h("a", { href: addressOf(job) }, job.title), h("p", { class: "note" }, job.blurb));

export function drawGallery(jobs) {
  const shown = (where) => jobs.filter((job) => job.shown === where);
  document.querySelector("#jobs").replaceChildren(...shown("card").map(card));
  document.querySelector("#others").replaceChildren(...shown("line").map(line));
}
