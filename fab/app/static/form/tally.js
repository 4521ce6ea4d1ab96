// Rolls or spins: typed, pasted, or in a file.

import { fileChooser } from "./controls.js";
import { h, icon, iconButton } from "../elements.js";
import { TYPED_FILE } from "./schema.js";
import { withValue } from "../state/design.js";

export function tallyEditor(form, key, path) {
  const { design } = form;
  const value = design.get(path);
  const put = (other) => design.replace(withValue(design.state, ["config", ...path], other));
  const chooser = (words) => fileChooser(form, [icon("file"), words], ([file]) => put(file));
  if (value && !("text" in value)) {
    return h("div", { class: "file" }, chooser("Choose another file"), h("span", { class: "name" }, value.name),
      iconButton("remove", "Remove the file, and type instead", () => put(undefined)));
  }
  const box = h("textarea", {
    class: "typed",
    rows: 7,
    spellcheck: "false",
    "aria-label": `Type or paste: ${key.title}`,
    value: value?.text,
    oninput: () => design.type(path, box.value.trim() ? { text: box.value, name: TYPED_FILE } : undefined),
  });
  return h("div", {}, box, h("div", { class: "actions" }, chooser("Or choose a file")));
}
