// Whose page this is: the owner's, on the computer that runs fab, or a visitor's. api.js has the keys.

import * as api from "../api.js";
import { _ } from "../shared/i18n.js";

export const session = { owner: false, links: [] };

export const loadSession = async () => Object.assign(session, await api.session());
export const setSharing = async (on, renew) => Object.assign(session, await api.setSharing(on, renew));

export function whereNamesGo() {
  if (session.owner) return _("Your names and files stay on this computer.");
  const where = _("Names and files go to the computer that shares fab, {host}. "
    + "It keeps them in memory for up to {minutes} minutes, and shows them to no other browser.",
  { host: location.hostname, minutes: session.minutes });
  return location.protocol === "https:" ? where : `${where} ${_("They cross the network unencrypted.")}`;
}
