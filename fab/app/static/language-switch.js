// The switch between languages. The server words the page, so a change loads the page again.

import * as api from "./api.js";

const chooser = document.querySelector("#language select");
// Its code, as a config has it.
export const APP_LANGUAGE = chooser.value;

// `attempt` reports a failure. `beforeLeaving` throws if loading the page again would lose anything.
export function connectLanguageSwitch(attempt, beforeLeaving = () => {}) {
  if (history.state?.switched) {
    history.replaceState(null, "");
    chooser.focus();
  }
  chooser.onchange = () => attempt(async () => {
    try {
      beforeLeaving();
      await api.setLanguage(chooser.value);
    } catch (error) {
      chooser.value = APP_LANGUAGE;
      throw error;
    }
    history.replaceState({ switched: true }, "");
    location.reload();
  });
}

export const languageName = (code) => [...chooser.options].find(({ value }) => value === code).textContent;
