// Whose page this is: the owner's, on the computer that runs fab, or a visitor's. api.js has the keys.

import * as api from "../api.js";

export const session = { owner: false, links: [] };

export const loadSession = async () => Object.assign(session, await api.session());
export const setSharing = async (on, renew) => Object.assign(session, await api.setSharing(on, renew));

export function whereNamesGo() {
  if (session.owner) return "Your names and files stay on this computer.";
  const where = `Names and files go to the computer that shares fab, ${location.hostname}. `
    + `It keeps them in memory for up to ${session.minutes} minutes, and shows them to no other browser.`;
  return location.protocol === "https:" ? where : `${where} They cross the network unencrypted.`;
}
