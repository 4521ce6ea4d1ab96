// Puts each of fab's messages beside the field that it is about.

import { button, h, newId } from "./elements.js";
import { keyAt } from "./schema.js";

const CONTROLS = "input, select, textarea";
const spelt = (key) => key.toLowerCase().replaceAll("_", "-");

// The key's own field; or else the nearest around it, or the first inside it.
function placeOf(root, key) {
  const steps = spelt(key ?? "").split(".");
  const fields = () => [...root.querySelectorAll("[data-key]")];
  const at = (dotted) => fields().findLast((field) => spelt(field.dataset.key) === dotted);
  if (!at(steps.join("."))) at(steps.slice(0, -1).join("."))?.querySelector(".below")?.unfold?.(steps.at(-1));
  for (let length = steps.length; length > 0; length -= 1) {
    const dotted = steps.slice(0, length).join(".");
    const found = at(dotted) ?? fields().find((field) => spelt(field.dataset.key).startsWith(`${dotted}.`));
    if (found) return found;
  }
  return root.querySelector(`[data-stands-for~="${CSS.escape(steps[0])}"]`);
}

// A fault of a whole list is that of no one control.
function controlOf(place) {
  if (place.matches(CONTROLS)) return place;
  if (place.matches(".ways")) return null;
  if (place.matches(".editor")) return place.querySelector("textarea.typed");
  return place.querySelector(".culprit") ?? place.querySelector(CONTROLS);
}

function describe(control, id, described) {
  const others = (control.getAttribute("aria-describedby") ?? "").split(" ").filter((each) => each && each !== id);
  control.setAttribute("aria-describedby", [...(described ? [id] : []), ...others].join(" "));
  control.ariaInvalid = described ? "true" : null;
}

// "Did you mean 18 in?" becomes a button that types it.
function offers(message, control) {
  const meant = message.match(/Did you mean (\d.* (?:mm|cm|in))\?/)?.[1].split(" or ") ?? [];
  const fits = control?.closest(".length") && !/[x×*]/.test(control.value);
  return (fits ? meant : []).map((length) => button(`Use ${length}`, () => {
    control.focus();
    control.value = length;
    control.dispatchEvent(new Event("input"));
  }));
}

function clearFaults(root) {
  for (const fault of root.querySelectorAll("[data-fault]")) {
    if (fault.culprit) describe(fault.culprit, fault.id, false);
    fault.remove();
  }
}

// A message that is about no one field goes in `general`.
export function showFaults(root, general, problems, form) {
  clearFaults(root);
  for (const { key, message } of problems) {
    const place = placeOf(root, key);
    const control = place && controlOf(place);
    // In a row, the message lies under all its cells, so it names the one that is meant.
    const row = place && !place.matches(".field") && place.closest(".rows > li");
    const title = row && place !== row && keyAt(form.tree, key)?.title;
    const fault = h("div", { class: "fault", role: "alert", id: newId(), "data-fault": true },
      h("p", {}, title && h("b", {}, `${title}: `), form.wording.message(message, key ?? "", form.unit)),
      offers(message, control));
    fault.culprit = control;
    if (control) describe(control, fault.id, true);
    const help = place?.querySelector(":scope > .help");
    if (row) row.querySelector(".row").after(fault);
    else if (help) help.before(fault);
    else (place ?? general).append(fault);
    for (let around = fault; around !== root; around = around.parentElement) {
      around.hidden = false;
      if (around.matches("details")) around.open = true;
    }
  }
}
