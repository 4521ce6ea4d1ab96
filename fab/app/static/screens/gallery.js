// The first screen: my designs and stocks, a card for each job, and a line for each of fab's other products.

import { button, h, iconButton } from "../elements.js";
import { _, pgettext } from "../shared/i18n.js";
import { addressOf, findDesign, jobOf, myDesigns, storeDesign } from "../state/library.js";
import { saveDesign } from "../state/making.js";
import { describeStock, removeStock, stocks } from "../state/workshop.js";
import { askToDelete, askToRename, copyDesign } from "./design-actions.js";
import { announce, attempt } from "./notice.js";
import { labelled } from "../words.js";

const $ = (selector) => document.querySelector(selector);
const pictureOf = (job) => h("img", { src: `static/pictures/${job.name}.webp`, alt: "" });
const newAddress = (job) => addressOf({ job: job.name, id: "new" });

const card = (job) => h("li", {}, h("a", { href: newAddress(job), class: "job" },
  h("div", { class: "shelf" }, pictureOf(job)), h("h3", {}, job.title), h("p", {}, job.blurb)));

const line = (job) => h("li", {}, h("a", { href: newAddress(job) }, job.title), h("p", { class: "note" }, job.blurb));

// The button that was pressed is drawn anew, so the focus goes to the heading.
function redraw(jobs, said) {
  drawGallery(jobs);
  $("#gallery h1").focus({ preventScroll: true });
  announce(said);
}

function designCard(jobs, record) {
  const job = jobOf(jobs, record);
  const pictured = jobs.find(({ title, shown }) => title === job.title && shown === "card");
  const spin = pgettext("button", "Spin");
  const action = (words, act) =>
    button(words, () => attempt(act), { class: "quiet", "aria-label": labelled(words, record.name) });
  return h("li", { class: "mine" },
    h("a", { href: addressOf(record) }, pictured && pictureOf(pictured),
      h("span", {}, h("b", {}, record.name), record.name !== job.title && h("span", { class: "note" }, job.title))),
    job.spins && h("a", { href: `${addressOf(record)}/spin`, class: "button spin", "aria-label": labelled(spin, record.name) }, spin),
    h("div", { class: "actions" },
      action(pgettext("button", "Rename"), () => askToRename(record, (name) => {
        const now = findDesign(jobs, record.id); // another tab may have changed it meanwhile
        if (now) storeDesign({ ...now, name });
        redraw(jobs, _("Renamed."));
      })),
      action(pgettext("button", "Copy"), () => redraw(jobs, _("Added “{name}”.", { name: copyDesign(jobs, record).name }))),
      action(pgettext("button", "Save"), () => saveDesign(job, record)),
      action(pgettext("button", "Delete"), () => askToDelete(jobs, record, () => redraw(jobs, _("Deleted."))))));
}

function stockRow(jobs, { name, material }) {
  const remove = () => {
    removeStock(name);
    redraw(jobs, _("Removed. Designs that use it stay as they are."));
  };
  const sizes = describeStock(material);
  return h("li", {}, h("b", {}, name), sizes !== name && h("span", { class: "note" }, sizes),
    iconButton("remove", _("Remove the stock {name}", { name }), remove));
}

export function drawGallery(jobs) {
  const shown = (where) => jobs.filter((job) => job.shown === where);
  const fill = (id, items) => {
    $(`#${id}`).replaceChildren(...items);
    $(`#${id}`).closest("section").hidden = !items.length;
  };
  fill("mine", myDesigns(jobs).map((record) => designCard(jobs, record)));
  fill("stocks", stocks().map((stock) => stockRow(jobs, stock)));
  fill("jobs", shown("card").map(card));
  fill("others", shown("line").map(line));
}

export const clearGallery = () => $("#mine").replaceChildren();
