// Gives a design to the server: to make it, or to save it as a file.

import * as api from "../api.js";
import { download } from "../elements.js";
import { forSending } from "../form/schema.js";
import { withValue } from "./design.js";
import { forgetSent, keep, withFilesSent } from "./files.js";
import { unit } from "./workshop.js";
import { _ } from "../shared/i18n.js";

// A state as api.js takes a design, once the server has its files.
export async function prepare(job, tree, { config, notes }) {
  const sent = await withFilesSent({ config: forSending(tree, config), beside: notes.beside ?? [] });
  return { product: job.product, job: job.name, unit: unit(), ...sent };
}

// The same, for a server that may have been started again since, and have lost its uploads.
async function prepareAfresh(job, state) {
  forgetSent();
  return prepare(job, await api.keys(job), state);
}

// Makes a design's files, and returns the result that api.js describes.
export async function makeFiles(job, { name, state }) {
  for await (const { result, problems, failure } of api.make(await prepareAfresh(job, state))) {
    if (result) return result;
    if (failure) throw new Error(failure.text);
    if (problems) throw new Error(`${_("“{name}” has a setting that needs mending.", { name })} ${problems[0].text}`);
  }
  throw new Error(_("The files were not finished. Try again."));
}

// A design's report.json, as the value of a key. `build` may have it already.
export async function keepReport(job, record, build) {
  const kept = build && await api.isKept(build) ? build : (await makeFiles(job, record)).build;
  return keep(new File([await api.builtFile(kept, "report.json")], "report.json"));
}

// A test piece is saved with what was measured. Its notes hold what it was cut with.
export async function saveDesign(job, { name, state }) {
  const { readings, older, measured = {} } = state.notes;
  const [cut, groups] = [{}, Object.entries(measured)];
  for (const [key] of groups) cut[key] = state.config[key] ?? {};
  const config = groups.reduce((copy, [key, value]) => withValue(copy, [key], value), state.config);
  download(await api.save(await prepareAfresh(job, { ...state, config }), { job: job.name, name, older, readings, cut }));
}
