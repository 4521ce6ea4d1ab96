// Taking every name out of this browser, in all its tabs, whether or not fab is running.

import * as api from "../api.js";
import { h, showDialog } from "../elements.js";
import { _ } from "../shared/i18n.js";
import { dropFilesBut, forgetSent } from "../state/files.js";
import { FORGOTTEN, removeAllDesigns } from "../state/library.js";
import { session } from "../state/session.js";
import { forget, signal } from "../state/storage.js";
import { WORKSHOP } from "../state/workshop.js";
import { attempt, notify } from "./notice.js";

// `clearTab` takes the names off this tab's screen at once, and `showStart` draws it again.
export function askToForget(clearTab, showStart) {
  const alsoWorkshop = h("input", { type: "checkbox" });
  const forgetAll = () => attempt(async () => {
    clearTab();
    removeAllDesigns();
    if (alsoWorkshop.checked) forget(WORKSHOP);
    signal(FORGOTTEN);
    await dropFilesBut([]);
    forgetSent();
    // A fab that has stopped holds nothing, since it keeps files in memory alone.
    const wasReached = await api.forget().then(() => true, () => false);
    await showStart();
    const gone = _("The names and files are gone from this browser.");
    if (wasReached || session.owner) return notify(gone);
    notify(`${gone} ${_("fab could not be reached. It drops its copies within {minutes} minutes.", session)}`);
  });
  showDialog(_("Forget names and files?"), h("div", { class: "fields" },
    h("p", {}, _("This removes all your designs, class lists and pictures from this browser and from fab. "
      + "It cannot be undone. Files that you have downloaded stay where they are.")),
    h("label", { class: "tick" }, alsoWorkshop, _("Forget my laser and stocks too"))), [[_("Forget them"), forgetAll]]);
}
