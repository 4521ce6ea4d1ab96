// A remedy is a setting that would mend an error or a warning: {key, value, clears, text}.

import { button } from "../elements.js";
import { withValue } from "../state/design.js";
import { forEditing, keyAt } from "./schema.js";

export const remedyButtons = (remedies, onRemedy) =>
  remedies.map((remedy) => button(remedy.text, () => onRemedy(remedy), { class: "remedy" }));

// Sets the remedy's key and clears those that give way to it, as one step that Undo takes back.
export function applyRemedy(design, tree, { key, value, clears }) {
  const cleared = clears.reduce((config, name) => withValue(config, name.split("."), undefined), design.state.config);
  design.replace({ ...design.state, config: withValue(cleared, key.split("."), forEditing(keyAt(tree, key), value)) });
}
