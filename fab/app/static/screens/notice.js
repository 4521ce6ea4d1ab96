// One line at the foot of the window, for what has no field to stand beside.

import { h, iconButton } from "../elements.js";
import { _ } from "../shared/i18n.js";

const holder = document.querySelector("#notice");

export const clearNotice = () => holder.replaceChildren();

export function notify(message, kind = "") {
  holder.replaceChildren(h("div", { class: kind }, h("p", {}, message), iconButton("remove", _("Dismiss"), clearNotice)));
}

// For a screen reader alone.
export const announce = (message) => document.querySelector("#spoken").replaceChildren(message);

export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") notify(error.message, "bad");
  }
}
