// The user's laser and stock, in words, and the buttons that bring them into a design.

import { button, h } from "../elements.js";
import { shownLength } from "./lengths.js";
import { choiceName, keyAt } from "./schema.js";
import { offers, withThing } from "../state/workshop.js";

function described({ tree, unit }, thing, [value, bed]) {
  const length = (text) => shownLength(text, unit);
  if (thing === "dowel") return `dowel, ${length(value)}`;
  if (thing === "laser") {
    const name = value?.name ?? (value?.like && choiceName(keyAt(tree, "machine.like"), value.like));
    return [name ?? "laser", length(bed)].filter(Boolean).join(", ");
  }
  return [value.name ?? "stock", length(value.thickness), value.kerf && `kerf ${length(value.kerf)}`]
    .filter(Boolean).join(", ");
}

export function drawOffers(holder, form) {
  const { design, tree } = form;
  holder.replaceChildren(...offers(tree, design.state.config).map(([thing, values]) =>
    button(`Use my ${described(form, thing, values)}`, () =>
      design.replace({ ...design.state, config: withThing(design.state.config, thing, values) }), { class: "offer" })));
}

export const offersHolder = () => h("div", { class: "actions offers" });
