// Stopping fab from its own page.

import * as api from "../api.js";
import { h, showDialog } from "../elements.js";
import { _ } from "../shared/i18n.js";
import { session } from "../state/session.js";
import { attempt } from "./notice.js";

// `onQuit` is called once fab has agreed to stop.
export function askToQuit(onQuit) {
  const quit = () => attempt(async () => {
    await api.quit();
    onQuit();
  });
  const others = session.links.length > 0 && `${_("It also stops for everyone who has your link.")} `;
  showDialog(_("Quit fab?"),
    h("p", {}, others, _("This browser keeps your designs for next time.")), [[_("Quit fab"), quit]]);
}
