// The wheel whose spins are checked: one that was designed here, or a saved one.

import * as api from "../api.js";
import { button, h, icon } from "./elements.js";
import { forSending, isFile, keyTree } from "./schema.js";
import { savedState, withValue } from "../state/design.js";
import { filesIn, keepAll } from "../state/files.js";

export function wheelChooser(form, key, path) {
  const { design } = form;

  // JSON is YAML. The wheel's own files go beside it, under the names that it gives them.
  function use(config, name) {
    const text = JSON.stringify(config, (_, value) => (isFile(value) ? value.name : value), 1);
    const state = withValue(design.state, ["config", ...path], { text, name });
    design.replace(withValue(state, ["notes", "beside"], filesIn(config)));
  }

  const designed = form.jobs.filter((job) => job.product === "wheel" && savedState(job.name)).map((job) =>
    button(job.title, () => form.attempt(async () =>
      use(forSending(keyTree(await api.schema("wheel")), savedState(job.name).config), job.title))));
  const input = h("input", {
    type: "file",
    class: "unseen",
    multiple: true,
    onchange: () => input.files.length && form.attempt(async () => {
      const [{ name }] = input.files;
      const { product, config } = await api.open(input.files, "wheel");
      if (product !== "wheel") throw new Error(`${name} is not the design of a wheel.`);
      await keepAll(config);
      use(config, name);
    }),
  });
  const chosen = design.get(path)?.name;
  return h("div", {},
    h("div", { class: "actions" }, designed, h("label", { class: "button chooser" }, input, icon("file"), "Open a saved wheel")),
    chosen && h("p", { class: "chosen" }, "Checking against ", h("b", {}, chosen)));
}
