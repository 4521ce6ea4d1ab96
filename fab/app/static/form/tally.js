// Rolls or spins: tapped in one by one, typed, pasted, or in a file.

import * as api from "../api.js";
import { fileChooser } from "./controls.js";
import { button, h, icon, iconButton } from "../elements.js";
import { TYPED_FILE, plain } from "./schema.js";
import { _, pgettext } from "../shared/i18n.js";
import { withValue } from "../state/design.js";
import { prepare } from "../state/making.js";
import { labelled } from "../words.js";

const MOST_BUTTONS = 100;
// Taps are written as a column, under the first of these that is not itself a result.
const HEADINGS = ["Result", "Outcome"];
// The design holds the English heading, so that its taps outlast a change of language.
const SHOWN_HEADINGS = [pgettext("heading of a tally", "Result"), pgettext("heading of a tally", "Outcome")];
const asCell = (result) => (/^[\p{L}\p{N}]+$/u.test(result) ? result : `"${result.replaceAll('"', '""')}"`);
const typed = (text) => (text.trim() ? { text, name: TYPED_FILE } : undefined);

// The cells that were tapped, or null if the text was typed in another form.
function tapsIn(text) {
  const [heading = HEADINGS[0], ...cells] = text.split("\n").filter(Boolean);
  return HEADINGS.includes(heading) ? cells : null;
}

function swapHeading(text, from, to) {
  const [first, ...rest] = text.split("\n");
  return from.includes(first) ? [to[from.indexOf(first)], ...rest].join("\n") : text;
}

export function tallyEditor(form, key, path) {
  const { design } = form;
  const value = design.get(path);
  const put = (other) => design.replace(withValue(design.state, ["config", ...path], other));
  const chooser = (words) => fileChooser(form, [icon("file"), words], ([file]) => put(file));
  if (value && !("text" in value)) {
    return h("div", { class: "file" }, chooser(_("Choose another file")), h("span", { class: "name" }, value.name),
      iconButton("remove", _("Remove the file, and type instead"), () => put(undefined)));
  }
  const storedText = () => design.get(path)?.text ?? "";
  const box = h("textarea", {
    class: "typed",
    rows: value ? 7 : 3,
    spellcheck: "false",
    "aria-label": labelled(_("Type or paste"), key.title),
    value: swapHeading(storedText(), HEADINGS, SHOWN_HEADINGS),
    oninput() {
      const wasTapped = HEADINGS.includes(storedText().split("\n")[0]);
      design.type(path, typed(wasTapped ? swapHeading(box.value, SHOWN_HEADINGS, HEADINGS) : box.value));
    },
  });
  const pad = h("div", { class: "taps", role: "group", "aria-label": _("Tap what came up") });
  const takeBack = button(_("Take the last one back"), () => write(tapsIn(storedText()).slice(0, -1)));
  const startTapping = button(_("Clear these, and tap them in"), () => put(undefined));
  let [results, asked] = [[]];

  function write(cells) {
    const heading = HEADINGS.find((word) => !results.map(plain).includes(plain(word)));
    const text = cells.length ? [heading, ...cells, ""].join("\n") : "";
    box.value = swapHeading(text, HEADINGS, SHOWN_HEADINGS);
    box.scrollTop = box.scrollHeight;
    // Without the layout, one tap on each button would look like a list of the sides.
    const config = withValue(design.state.config, ["layout"], cells.length ? "log" : undefined);
    design.set([], withValue(config, path, typed(text)));
  }

  function showCounts() {
    const cells = tapsIn(storedText());
    pad.hidden = !cells;
    takeBack.hidden = !results.length || !cells?.length;
    startTapping.hidden = !results.length || Boolean(cells);
    for (const [n, result] of results.entries()) {
      pad.children[n].lastChild.textContent = `× ${cells?.filter((cell) => cell === asCell(result)).length}`;
    }
  }

  // The buttons follow the die or the wheel, which is all the rest of the config.
  async function loadResults() {
    const state = withValue(design.state, ["config", ...path], typed(HEADINGS[0]));
    const question = JSON.stringify(Object.entries(state.config).sort());
    if (question === asked) return;
    asked = question;
    // A fault in them is shown at its own field.
    const found = await prepare(form.job, form.tree, state).then(api.results).catch(() => []);
    if (question !== asked) return;
    results = found.length <= MOST_BUTTONS ? found : [];
    pad.replaceChildren(...results.map((result) =>
      button([h("bdi", {}, result), h("span", { class: "note" })], () => write([...tapsIn(storedText()), asCell(result)]))));
    showCounts();
  }

  design.addEventListener("change", function update() {
    if (!box.isConnected) return design.removeEventListener("change", update);
    showCounts();
    loadResults();
  });
  showCounts();
  loadResults();
  return h("div", {}, pad, box, h("div", { class: "actions" }, takeBack, startTapping, chooser(_("Or choose a file"))));
}
