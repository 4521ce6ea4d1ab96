// The address of one of a design's pages. It names the design too, so the page can always be made again.

import { hashText } from "../shared/hash.js";
import { LANGUAGE } from "../shared/i18n.js";

export const versionOf = ({ state }) => hashText(JSON.stringify(state.config));

export const viewerAddress = (design, build, file) =>
  `manual#${new URLSearchParams({ design: design.id, version: versionOf(design), build, file, language: LANGUAGE })}`;
