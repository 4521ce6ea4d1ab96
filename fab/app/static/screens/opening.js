// Opening a saved config, a report.json or a zip.

import * as api from "../api.js";
import { forEditing } from "../form/schema.js";
import { Design } from "../state/design.js";
import { keepAll } from "../state/files.js";
import { isOnlyWorkshop, rememberChanges, markAsOwn } from "../state/workshop.js";

// The job to show it in, and a line that says what was done. It is one step, so Undo takes it back.
export async function openFiles(files, jobs, current) {
  const [{ name }] = files;
  const opened = await api.open(files, current?.product);
  await keepAll([opened.config, opened.beside]);
  const able = jobs.filter((job) => job.product === opened.product);
  const tree = await api.keys(able[0]);
  const config = forEditing(tree, opened.config);

  // The later job is the narrower: a new face from a class list is a new face.
  const job = able.findLast(({ opens }) => opens.some((key) => key in config))
    ?? able.find((each) => each === current && !each.exclusive) ?? able[0];

  if (isOnlyWorkshop(config) && /\.ya?ml$/i.test(name)) {
    rememberChanges(tree, { config: {} }, { config, notes: {} });
    // A file of stock or of a laser takes no design's place, though a test piece needs nothing more.
    // One that names no product is taken for the first.
    const staying = current ? !current.readings && (job === current || job.readings) : job === jobs[0];
    if (staying) return { job: current, said: `The settings in ${name} are remembered for your designs.` };
  }
  const design = new Design(job, forEditing(tree, job.example));
  const back = design.state.notes.begun ? " Undo brings back the design that was here." : "";
  design.replace(markAsOwn({ config, notes: { beside: opened.beside, begun: true } }));
  return { job, said: `Opened ${name}.${back}` };
}
