// Puts each error beside the field that it is about, with a button for each of its remedies.

import { h, newId } from "../elements.js";
import { questionView } from "./question.js";
import { remedyButtons } from "./remedies.js";
import { labelled } from "../words.js";

const CONTROLS = "input, select, textarea";
const normalise = (key) => key.toLowerCase().replaceAll("_", "-");

// Returns the key's own field; or else the nearest around it, or the first inside it.
function findField(root, key) {
  const steps = normalise(key ?? "").split(".");
  const fields = () => [...root.querySelectorAll("[data-key]")];
  const at = (dotted) => fields().findLast((field) => normalise(field.dataset.key) === dotted);
  if (!at(steps.join("."))) at(steps.slice(0, -1).join("."))?.querySelector(".below")?.unfold?.(steps.at(-1));
  for (let length = steps.length; length > 0; length -= 1) {
    const dotted = steps.slice(0, length).join(".");
    const found = at(dotted) ?? fields().find((field) => normalise(field.dataset.key).startsWith(`${dotted}.`));
    if (found) return found;
  }
  return root.querySelector(`[data-stands-for~="${CSS.escape(steps[0])}"]`);
}

// An error of a whole list belongs to no one control.
function findControl(field) {
  if (field.matches(CONTROLS)) return field;
  if (field.matches(".alternatives")) return null;
  if (field.matches(".editor")) return field.querySelector("textarea.typed");
  return field.querySelector(".main-control") ?? field.querySelector(CONTROLS);
}

// Tells a screen reader whether the message with this id applies to the control.
function markInvalid(control, id, isInvalid) {
  const others = (control.getAttribute("aria-describedby") ?? "").split(" ").filter((each) => each && each !== id);
  control.setAttribute("aria-describedby", [...(isInvalid ? [id] : []), ...others].join(" "));
  control.ariaInvalid = isInvalid ? "true" : null;
}

function clearProblems(root) {
  for (const fault of root.querySelectorAll("[data-fault]")) {
    if (fault.control) markInvalid(fault.control, fault.id, false);
    fault.remove();
  }
}

// An error that is about no one field goes in `general`.
export function showProblems(root, general, problems, onRemedy) {
  clearProblems(root);
  for (const { code, text, key, title, remedies, question } of problems) {
    const field = findField(root, key);
    const control = field && findControl(field);
    // In a row, the message lies under all its cells, so it names the one that is meant.
    const row = field && !field.matches(".field") && field.closest(".rows > li");
    const mend = (remedy) => {
      control?.focus();
      onRemedy(remedy);
    };
    const fault = h("div", { class: "fault", role: "alert", id: newId(), "data-fault": code },
      h("p", {}, row && field !== row && title && h("b", {}, labelled(title)), text),
      question && questionView(question, mend),
      remedyButtons(remedies, mend));
    fault.control = control;
    if (control) markInvalid(control, fault.id, true);
    const help = field?.querySelector(":scope > .help");
    const classList = question && field?.querySelector(".class-list");
    if (classList) classList.before(fault);
    else if (row) row.querySelector(".row").after(fault);
    else if (help) help.before(fault);
    else (field ?? general).append(fault);
    for (let around = fault; around !== root; around = around.parentElement) {
      around.hidden = false;
      if (around.matches("details")) around.open = true;
    }
  }
}
