// My designs. Each is a record: {id, job, name, changed, state, past, future}, where `job` is a name.

import { FORMAT, migrate } from "./migrate.js";
import { _ } from "../shared/i18n.js";
import { forget, namesStarting, recall, remember, storageKey } from "./storage.js";

export const LONGEST_NAME = 80;
// The signal that every name is to go.
export const FORGOTTEN = "forgotten";

const DESIGN = "design.";
export const designName = (id) => `${DESIGN}${id}`;
export const isDesignName = (name) => name.startsWith(DESIGN);
// Who is here and who has had a turn. It is no part of the design, so Undo leaves it.
const spinName = (id) => `spin.${id}`;
export const spinKey = (id) => storageKey(spinName(id));

const allIds = () => namesStarting(DESIGN).map((name) => name.slice(DESIGN.length));
export const newDesignId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

export const jobOf = (jobs, record) => jobs.find((job) => job.name === record.job);
export const addressOf = ({ job, id }) => `#/${job}/${id}`;

export function findDesign(jobs, id) {
  const kept = recall(designName(id));
  return kept && migrate(jobs, { ...kept, id });
}

// The latest first.
export const allDesigns = (jobs) =>
  allIds().map((id) => findDesign(jobs, id)).filter(Boolean).sort((a, b) => b.changed - a.changed);

export const myDesigns = (jobs) => allDesigns(jobs).filter((record) => !record.onlyVisited);

// Whether there was room for it. To make room, the steps to undo go: first others', then its own.
export function storeDesign({ id, job, name, state, past, future }) {
  const bare = { format: FORMAT, job, name, changed: Date.now(), state };
  const store = (history) => remember(designName(id), { ...bare, ...history });
  if (store({ past, future })) return true;
  for (const other of allIds().map(designName)) remember(other, { ...recall(other), past: [], future: [] });
  return store({ past, future }) || store({});
}

// `wanted`, or that with a number if one of `others` has that name.
export function unusedName(wanted, others) {
  const taken = new Set(others.map((other) => other.name));
  const stem = [...wanted].slice(0, LONGEST_NAME).join("");
  let name = stem;
  for (let number = 2; taken.has(name); number += 1) name = `${stem} ${number}`;
  return name;
}

export const freeName = (jobs, wanted) => unusedName(wanted, myDesigns(jobs));

export function addDesign(jobs, job, name, state) {
  const record = { id: newDesignId(), job, name: freeName(jobs, name), state };
  if (!storeDesign(record)) throw new Error(_("This browser has no room for another design. Save one as a file, and delete it."));
  return record;
}

export function removeDesign(id) {
  forget(designName(id));
  forget(spinName(id));
}

export function removeAllDesigns() {
  for (const name of [...namesStarting(DESIGN), ...namesStarting(spinName(""))]) forget(name);
}
