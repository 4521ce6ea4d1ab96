// Who is here today, and who has had a turn. It is kept beside the design, and follows each pupil's row.

import { h } from "../elements.js";
import { _, pgettext } from "../shared/i18n.js";
import { Memory, rowKeys } from "../shared/spin-game.js";
import { same } from "../state/design.js";
import { spinKey } from "../state/library.js";
import { resultOf } from "./schema.js";

const keysOf = (sectors) => rowKeys(sectors.map(resultOf));

export function attendanceTick({ design }, list, index) {
  const key = () => keysOf(list.items)[index];
  const memory = () => new Memory(spinKey(design.id));
  const box = h("input", {
    type: "checkbox",
    "aria-label": _("Here today: name {number}", { number: index + 1 }),
    checked: !memory().kept.away.includes(key()),
    onchange() {
      design.keep();
      memory().setHere(key(), box.checked);
    },
  });
  return h("label", { class: "here" }, h("span", { class: "caption", "aria-hidden": "true" }, pgettext("present today, over a tick", "Here")), box);
}

// Each row's position in `after`, or undefined if it has gone. A step replaces only the rows that it changes.
function matchRows(before, after) {
  const places = before.map(() => undefined);
  const free = new Set(after.keys());
  const unplaced = () => [...places.keys()].filter((from) => places[from] === undefined);
  const isRenamed = () => free.size === 1 && unplaced().length === 1;
  for (const isMatch of [Object.is, same, (a, b) => resultOf(a) === resultOf(b), isRenamed]) {
    for (const from of unplaced()) {
      places[from] = [...free].find((to) => isMatch(before[from], after[to]));
      free.delete(places[from]);
    }
  }
  return places;
}

// A pupil who is renamed or moved keeps their turns, and stays away.
export function followRows(id, before, after) {
  if (!before || !after || before === after || !localStorage.getItem(spinKey(id))) return;
  const [old, now] = [before, after].map(keysOf);
  const kept = matchRows(before, after).flatMap((to, from) => (to === undefined ? [] : [[old[from], now[to]]]));
  new Memory(spinKey(id)).moveKeys(new Map(kept));
}
