// The user's laser and stock, in words, and the buttons that bring them into a design.

import { button, h } from "../elements.js";
import { shownLength } from "./lengths.js";
import { choiceName, keyAt } from "./schema.js";
import { _ } from "../shared/i18n.js";
import { same } from "../state/design.js";
import { offers, stocks, withThing } from "../state/workshop.js";
import { labelled } from "../words.js";

const USE = { laser: _("Use my laser"), stock: _("Use my stock"), dowel: _("Use my dowel") };
const FILLED = { laser: _("Filled in your laser"), stock: _("Filled in your stock"), dowel: _("Filled in your dowel") };

function detailsOf({ tree, unit }, [thing, [value, bed], name]) {
  const length = (text) => shownLength(text, unit);
  if (thing === "dowel") return [length(value)];
  if (thing === "laser") return [value?.name ?? (value?.like && choiceName(keyAt(tree, "machine.like"), value.like)), length(bed)];
  const named = name ?? stocks().find(({ material }) => same(material, value))?.name;
  if (named) return [_("“{text}”", { text: named })];
  return [value.name, length(value.thickness), value.kerf && _("kerf {length}", { length: length(value.kerf) })];
}

function describeThing(labels, form, remembered) {
  const [label, details] = [labels[remembered[0]], detailsOf(form, remembered).filter(Boolean)];
  return details.length ? labelled(label, details.join(", ")) : label;
}

export const describeFilled = (form, remembered) => describeThing(FILLED, form, remembered);

export function drawOffers(holder, form) {
  const { design, tree } = form;
  holder.replaceChildren(...offers(tree, design.state.config).map(([thing, values, name]) =>
    button(describeThing(USE, form, [thing, values, name]), () =>
      design.replace({ ...design.state, config: withThing(design.state.config, thing, values) }), { class: "offer" })));
}

export const offersHolder = () => h("div", { class: "actions offers" });
