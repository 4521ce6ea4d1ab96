// Chooses a design of the product that the key is named for: one made here, or a saved one.

import * as api from "../api.js";
import { button, h, icon } from "../elements.js";
import { savedState, withValue } from "../state/design.js";
import { filesIn, keepAll } from "../state/files.js";
import { forSending, isFile } from "./schema.js";

export function designChooser(form, _key, path) {
  const { design } = form;
  const product = path.at(-1);

  // JSON is YAML. The design's own files go beside it, under the names that it gives them.
  function use(config, name) {
    const text = JSON.stringify(config, (_, value) => (isFile(value) ? value.name : value), 1);
    const state = withValue(design.state, ["config", ...path], { text, name });
    design.replace(withValue(state, ["notes", "beside"], filesIn(config)));
  }

  async function useJob(job) {
    use(forSending(await api.keys(job), savedState(job.name).config), job.title);
  }

  async function useFiles(files) {
    const [{ name }] = files;
    const opened = await api.open(files, product);
    if (opened.product !== product) throw new Error(`${name} is not the design of a ${product}.`);
    await keepAll(opened.config);
    use(opened.config, name);
  }

  const madeHere = form.jobs.filter((job) => job.product === product && savedState(job.name));
  const input = h("input", {
    type: "file",
    class: "unseen",
    multiple: true,
    onchange: () => input.files.length && form.attempt(() => useFiles(input.files)),
  });
  const chosen = design.get(path)?.name;
  return h("div", {},
    h("div", { class: "actions" },
      madeHere.map((job) => button(job.title, () => form.attempt(() => useJob(job)))),
      h("label", { class: "button chooser" }, input, icon("file"), `Open a saved ${product}`)),
    chosen && h("p", { class: "chosen" }, "Checking against ", h("b", {}, chosen)));
}
