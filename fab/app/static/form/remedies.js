// A remedy would mend an error or a warning: {text, settings}. A setting is {key, value, clears}.

import { button } from "../elements.js";
import { withValue } from "../state/design.js";
import { forEditing, keyAt } from "./schema.js";

export const remedyButtons = (remedies, onRemedy) =>
  remedies.map((remedy) => button(remedy.text, () => onRemedy(remedy), { class: "remedy" }));

// Sets the remedy's keys and clears those that give way to them, as one step that Undo takes back.
export function applyRemedy(design, tree, { settings }) {
  let { config } = design.state;
  for (const { key, value, clears } of settings) {
    for (const name of clears) config = withValue(config, name.split("."), undefined);
    config = withValue(config, key.split("."), forEditing(keyAt(tree, key), value));
  }
  design.replace({ ...design.state, config });
}
