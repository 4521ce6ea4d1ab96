// Shows one of a design's pages in a tab of its own, in a sandboxed frame.
//
// Unlike the frame, this page can see the browser's designs. So it makes a page again when fab has
// dropped it or the language has changed, and takes it away when the names are forgotten.

import * as api from "../api.js";
import { button, download, h } from "../elements.js";
import { connectLanguageSwitch } from "../language-switch.js";
import { LANGUAGE, _ } from "../shared/i18n.js";
import { FORGOTTEN, addressOf, designName, findDesign, jobOf } from "../state/library.js";
import { makeFiles } from "../state/making.js";
import { onChangeElsewhere } from "../state/storage.js";
import { versionOf, viewerAddress } from "./address.js";

const $ = (selector) => document.querySelector(selector);
const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const say = (...parts) => $("#viewer-said").replaceChildren(...parts);
const attempt = (action) => action().catch((error) => error.name !== "AbortError" && say(error.message));

let jobs = [];
let printed = [];
let visits = 0;

function clear() {
  visits += 1;
  for (const node of printed) node.remove();
  $("main").replaceChildren();
  $("#viewer-print").disabled = true;
  document.title = "fab";
}

function showGone() {
  api.abortCalls();
  clear();
  say(_("This design is no longer in this browser."));
  $("#viewer-spin").hidden = true;
  Object.assign($("#viewer-back"), { href: "./", textContent: _("My designs") });
}

// Makes the design's files as it is now, and puts them in the address.
async function makeAgain(record, file) {
  say(_("Making the page…"));
  const { build } = await makeFiles(jobOf(jobs, record), record);
  history.replaceState(null, "", viewerAddress(record, build, file));
}

function sayIfChanged(record) {
  if (versionOf(record) === place().version) return say();
  const update = () => attempt(() => makeAgain(record, place().file).then(show));
  say(_("The design has changed since this page was made."), button(_("Show the page as it is now"), update));
}

// A browser cuts a frame off at the foot of the first sheet, so a copy with no scripts is printed instead.
function keepForPrinting(text) {
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const script of page.querySelectorAll("script, noscript")) script.remove();
  for (const style of page.querySelectorAll("style")) style.media = "print";
  for (const fold of page.querySelectorAll("details")) fold.open = true;
  for (const part of page.body.children) part.lang ||= page.documentElement.lang;
  printed = [...page.head.querySelectorAll("style"), ...page.body.children];
  document.body.prepend(...printed);
  document.title = page.title;
}

async function show() {
  const visit = ++visits;
  jobs = await api.gallery();
  const record = findDesign(jobs, place().design);
  if (!record) return showGone();
  if (place().language !== LANGUAGE || !await api.isKept(place().build)) await makeAgain(record, place().file);
  const { build, file } = place();
  const text = await api.pageText(build, file);
  if (visit !== visits) return;
  clear();
  keepForPrinting(text);
  $("main").append(h("iframe", { title: document.title, src: `${api.pageAddress(build, file)}?framed`, allow: "fullscreen *" }));
  $("#viewer-back").href = `./${addressOf(record)}`;
  Object.assign($("#viewer-spin"), { href: `./${addressOf(record)}/spin`, hidden: !jobOf(jobs, record).spins });
  $("#viewer-print").disabled = false;
  sayIfChanged(record);
}

// A link in the page leads to another page, or to a file to download.
async function follow(link) {
  const address = new URL(link, `https://page/${place().file}`);
  const file = decodeURIComponent(address.pathname.slice(1));
  if (file.endsWith(".html")) return location.assign(`manual#${new URLSearchParams({ ...place(), file })}`);
  // If the files must be made again, so is the page, which then matches them.
  if (!await api.isKept(place().build)) await show();
  download(new File([await api.builtFile(place().build, file)], file.split("/").pop()));
}

connectLanguageSwitch(attempt);
$("#viewer-print").onclick = () => print();
addEventListener("hashchange", () => attempt(show));
addEventListener("message", ({ source, data }) => {
  if (source === $("iframe")?.contentWindow && typeof data?.file === "string") attempt(() => follow(data.file));
});
onChangeElsewhere((name) => {
  if (name !== FORGOTTEN && name !== designName(place().design)) return;
  const record = findDesign(jobs, place().design);
  if (record) sayIfChanged(record);
  else showGone();
});
attempt(show);
