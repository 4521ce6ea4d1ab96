// Opening a saved config, a report.json or a zip. It becomes one more of my designs, and replaces none.

import * as api from "../api.js";
import { forEditing } from "../form/schema.js";
import { APP_LANGUAGE, languageName } from "../language-switch.js";
import { _ } from "../shared/i18n.js";
import { same, withValue } from "../state/design.js";
import { keepAll } from "../state/files.js";
import { addDesign, myDesigns, unusedName } from "../state/library.js";
import { addStock, isOnlyWorkshop, rememberChanges, stocks } from "../state/workshop.js";

// For a file that names no job. Of those that a key of it calls for, the later is the narrower: a new
// face from a class list is a new face. Otherwise it is the job whose example has the most like keys.
function guessJob(able, config) {
  const likeness = ({ example }) => {
    const [own, its] = [config, example].map(Object.keys);
    return own.filter((key) => its.includes(key)).length / new Set([...own, ...its]).size || 0;
  };
  const general = able.filter(({ exclusive, opens }) => !exclusive && !opens.length);
  return able.findLast(({ opens }) => opens.some((key) => key in config))
    ?? general.sort((a, b) => likeness(b) - likeness(a))[0];
}

// It replaces no other stock of that name.
function addOpenedStock(wanted, material, dowel) {
  const others = stocks().filter((stock) => !same(stock.material, material));
  addStock(unusedName(wanted, others), material, dowel);
}

// What is the same in two designs that give the same files.
const essence = ({ config: { language = APP_LANGUAGE, ...config }, notes }) => [config, language, notes.readings];

// Returns the design's record, unless the file holds only a laser or a stock, and a line that says what was done.
export async function openFiles(files, jobs, current) {
  const [{ name: file }] = files;
  const opened = await api.open(files, current?.product);
  await keepAll([opened.config, opened.beside]);
  const able = jobs.filter((job) => job.product === opened.product);
  const tree = await api.keys(able[0]);
  const { language: typedLanguage, ...given } = forEditing(tree, opened.config);
  const stem = file.replace(/(-settings)?\.[^.]*$/, "");
  const marked = able.find((job) => job.name === opened.notes?.job);
  const job = marked ?? guessJob(able, given);

  // A file that names no product is taken for the first. A test piece's design has only such keys too.
  const isForWorkshop = current ? !current.readings && (job.product === current.product || job.readings) : job === jobs[0];
  if (!marked && isOnlyWorkshop(given) && /\.ya?ml$/i.test(file) && isForWorkshop) {
    rememberChanges(tree, {}, given);
    if (given.material) addOpenedStock(stem, given.material);
    return { said: _("The settings in {file} are remembered. New designs start with them, and the others offer them.", { file }) };
  }
  const { readings, cut = {}, older = true } = marked ? opened.notes : {};
  const name = marked ? opened.notes.name : String(given.title ?? (stem === "report" ? job.title : stem));
  if (cut.material) addOpenedStock(name, given.material, cut.pegs && given.pegs?.diameter);
  // It gives the files that it gave, so it names their language unless that is the app's.
  const language = opened.language ?? typedLanguage;
  const added = { ...cut, language: language === APP_LANGUAGE ? undefined : language };
  const config = Object.entries(added).reduce((copy, [key, value]) => withValue(copy, [key], value), given);
  const notes = withValue({ beside: opened.beside, older }, ["readings"], readings);
  const isSame = ({ state, ...other }) =>
    other.job === job.name && other.name === name && same(essence(state), essence({ config, notes }));
  const record = myDesigns(jobs).find(isSame) ?? addDesign(jobs, job.name, name, { config, notes });
  const said = _("Opened {file}. It is in My designs, as “{name}”.", { file, name: record.name });
  if (!opened.language || !config.language) return { record, said };
  const kept = _("Its files keep their language ({language}). To change that, use “{field}”.",
    { language: languageName(language), field: tree.keys.language.title });
  return { record, said: `${said} ${kept}` };
}
