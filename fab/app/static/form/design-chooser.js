// Chooses another design for a key: one of mine, or a saved one.

import * as api from "../api.js";
import { button, h, icon } from "../elements.js";
import { APP_LANGUAGE } from "../language-switch.js";
import { _, pgettext } from "../shared/i18n.js";
import { withValue } from "../state/design.js";
import { filesIn, keep, keepAll } from "../state/files.js";
import { jobOf, myDesigns } from "../state/library.js";
import { keepReport } from "../state/making.js";
import { forSending, isFile } from "./schema.js";

// `onMine(job, record)` and `onFiles(files)` set the key.
function chooser(form, path, { records, onMine, onFiles, fileWords, chosenWords }) {
  const busy = async (action) => {
    element.inert = true;
    await form.attempt(action);
    element.inert = false;
  };
  const input = h("input", {
    type: "file",
    class: "unseen",
    multiple: true,
    onchange: () => input.files.length && busy(() => onFiles([...input.files])),
  });
  const chosen = form.design.get(path) && (form.design.state.notes.source ?? form.design.get(path).name);
  const element = h("div", { class: "designs" },
    chosen && h("p", { class: "chosen" }, chosenWords, " ", h("b", {}, chosen)),
    h("div", { class: "actions" },
      records.map((record) => button(record.name, () => busy(() => onMine(jobOf(form.jobs, record), record)))),
      h("label", { class: "button chooser" }, input, icon("file"), fileWords)));
  return element;
}

// The design is copied in, so a later change to it changes nothing here. `source` is its name.
function put({ design }, path, value, notes) {
  const state = withValue(design.state, ["config", ...path], value);
  design.replace({ ...state, notes: { ...state.notes, ...notes } });
}

// For a wheel's config.
export function designChooser(form, _key, path) {
  const product = "wheel";
  // JSON is YAML. The design's own files go beside it, under the names that it gives them.
  function use(config, source) {
    const text = JSON.stringify(config, (_name, value) => (isFile(value) ? value.name : value), 1);
    put(form, path, { text, name: pgettext("in place of a file's name", "the wheel") }, { source, beside: filesIn(config) });
  }
  return chooser(form, path, {
    records: myDesigns(form.jobs).filter((record) => jobOf(form.jobs, record).product === product),
    // A config that names no language is English, but one of mine is in the app's.
    onMine: async (job, { name, state }) =>
      use({ language: APP_LANGUAGE, ...forSending(await api.keys(job), state.config) }, name),
    async onFiles(files) {
      const [{ name }] = files;
      const opened = await api.open(files, product);
      if (opened.product !== product) throw new Error(_("{file} is not the design of a wheel.", { file: name }));
      await keepAll(opened.config);
      use(opened.config, opened.notes?.name ?? name);
    },
    fileWords: _("Open a saved wheel"),
    chosenWords: _("Checking against"),
  });
}

// For the report of something that was built by one of this product's other jobs. An older design's
// report would describe it as it is made today, which may not be how it was built.
export function reportChooser(form, _key, path) {
  const isSource = (job) => job.product === form.job.product && job !== form.job;
  return chooser(form, path, {
    records: myDesigns(form.jobs).filter((record) => isSource(jobOf(form.jobs, record)) && !record.state.notes.older),
    onMine: async (job, record) => put(form, path, await keepReport(job, record), { source: record.name }),
    onFiles: async ([file]) => put(form, path, await keep(file), { source: file.name }),
    fileWords: _("Choose the report.json that came with its sheets"),
    chosenWords: _("Made to fit"),
  });
}
