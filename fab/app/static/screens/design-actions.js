// What can be done to a design as a whole. Each takes a record, as state/library.js describes one.

import { h, showDialog } from "../elements.js";
import { forEditing } from "../form/schema.js";
import * as api from "../api.js";
import { _, pgettext } from "../shared/i18n.js";
import { withValue } from "../state/design.js";
import { dropFilesBut, keepAll } from "../state/files.js";
import { LONGEST_NAME, addDesign, allDesigns, jobOf, removeDesign } from "../state/library.js";
import { keepReport } from "../state/making.js";
import { fillIn } from "../state/workshop.js";
import { attempt } from "./notice.js";

// Loads what does not depend on the user: the job's keys and its example.
export async function loadJob(job) {
  const tree = await api.keys(job);
  await keepAll(job.example);
  return { tree, example: forEditing(tree, job.example) };
}

export const copyDesign = (jobs, { job, name, state }) => addDesign(jobs, job, _("Copy of {name}", { name }), state);

export function askToRename({ name }, onName) {
  const box = h("input", { value: name, maxlength: LONGEST_NAME, autocomplete: "off" });
  showDialog(_("Rename the design"), h("label", { class: "field" }, h("span", { class: "label" }, _("Name")), box),
    [[pgettext("button", "Rename"), () => onName(box.value.trim() || name)]]);
  box.select();
}

export function askToDelete(jobs, { id, name }, onDeleted) {
  const remove = () => attempt(async () => {
    removeDesign(id);
    await dropFilesBut(allDesigns(jobs));
    await onDeleted();
  });
  showDialog(_("Delete “{name}”?", { name }),
    h("p", {}, _("It goes from this browser, with its pictures and lists. It cannot be undone.")),
    [[_("Delete it"), remove]]);
}

// Adds the design that a link leads to, as fab/products/app_job.py describes one.
export async function followLink(jobs, source, offered, build) {
  const link = (source.state.notes.older && offered.if_older) || offered;
  const job = jobOf(jobs, link);
  const { tree, example } = await loadJob(job);
  const settings = Object.entries(link.settings).map(([key, value]) => [key, forEditing(tree.keys[key], value)]);
  const copied = [...link.copied, "language"].map((key) => [key, source.state.config[key]]);
  const report = link.report_key ? [[link.report_key, await keepReport(jobOf(jobs, source), source, build)]] : [];
  const config = [...settings, ...copied, ...report]
    .reduce((copy, [key, value]) => withValue(copy, [key], value), fillIn(job, tree, example).config);
  const name = link.name.replace("{name}", () => source.name);
  return addDesign(jobs, job.name, name, { config, notes: { source: source.name } });
}
