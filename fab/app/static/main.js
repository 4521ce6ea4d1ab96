// Starts the app, and shows the screen that the address names:
//   #/JOB/ID        one of my designs, or a new one if none has that ID; with /spin, over the whole screen
//   #/JOB/new       a new design
//   #/JOB           the design of that job that was last opened or changed, or else a new one
//   #/share         sharing; anything else is the gallery

import * as api from "./api.js";
import { icon, segments } from "./elements.js";
import { connectLanguageSwitch } from "./language-switch.js";
import { loadJob } from "./screens/design-actions.js";
import { DesignScreen, forgetPreviews } from "./screens/design-screen.js";
import { askToForget } from "./screens/forgetting.js";
import { clearGallery, drawGallery } from "./screens/gallery.js";
import { announce, attempt, clearNotice, notify } from "./screens/notice.js";
import { openFiles } from "./screens/opening.js";
import { askToQuit } from "./screens/quitting.js";
import { SHARING_ADDRESS, drawSharing } from "./screens/sharing.js";
import { _, pgettext } from "./shared/i18n.js";
import { FORGOTTEN, addressOf, allDesigns, designName, findDesign, isDesignName, newDesignId } from "./state/library.js";
import { loadSession, session, whereNamesGo } from "./state/session.js";
import { onChangeElsewhere } from "./state/storage.js";
import { WORKSHOP, setUnit, unit } from "./state/workshop.js";

const $ = (selector) => document.querySelector(selector);
let jobs = [];
let designScreen = null;
let visits = 0;
// The ID of the design that this tab last showed of each job.
const lastOpened = new Map();

function recordAt(job, id) {
  const latest = () => findDesign(jobs, lastOpened.get(job.name)) ?? allDesigns(jobs).find((record) => record.job === job.name);
  const found = id ? findDesign(jobs, id) : latest();
  if (found?.job === job.name) return found;
  return { job: job.name, id: found || !id || id === "new" ? newDesignId() : id };
}

async function show({ focus = true } = {}) {
  const visit = ++visits;
  // Asked for each time, since a server that was restarted has yet to take in the examples' files.
  [jobs] = await Promise.all([api.gallery(), loadSession()]);
  const [, jobName, id, view] = location.hash.split("/");
  const job = jobs.find((each) => each.name === jobName);
  const parts = job && await loadJob(job);
  if (visit !== visits) return;
  closeScreens();
  const isSharing = session.owner && location.hash === SHARING_ADDRESS;
  const name = job ? "design" : isSharing ? "sharing" : "gallery";
  showScreen(name, isSharing && pgettext("button", "Share"));
  showSession();
  if (job) {
    designScreen = new DesignScreen({ jobs, job, ...parts, goTo }, recordAt(job, id));
    history.replaceState(null, "", addressOf(designScreen.design));
    lastOpened.set(job.name, designScreen.design.id);
    if (view === "spin" && job.spins) designScreen.spin();
  }
  if (name === "gallery") drawGallery(jobs);
  if (name === "sharing") drawSharing(showSession);
  if (!focus) return;
  window.scrollTo({ top: 0 });
  $(`#${name} h1`).focus({ preventScroll: true });
}

// Opens a design, or with none the gallery, and says what has happened.
async function goTo(record, said) {
  history.pushState(null, "", record ? addressOf(record) : "./");
  await show();
  notify(said);
}

function closeScreens() {
  designScreen?.close();
  designScreen = null;
  clearGallery();
  clearNotice();
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
}

function showScreen(name, title) {
  document.body.dataset.screen = name;
  document.title = title ? `${title} · fab` : "fab";
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== name;
}

function showSession() {
  for (const each of document.querySelectorAll(".for-owner")) each.hidden = !session.owner;
  for (const each of document.querySelectorAll(".where-names-go")) each.textContent = whereNamesGo();
  $("#share").textContent = session.links.length ? pgettext("button, while fab is shared", "Sharing") : pgettext("button", "Share");
  $("#share").classList.toggle("on", session.links.length > 0);
}

async function openChosen(files) {
  const { record, said } = await openFiles(files, jobs, designScreen?.job);
  if (record) return goTo(record, said);
  await show();
  notify(said);
}

function showStopped() {
  visits += 1;
  closeScreens();
  showScreen("stopped", _("Stopped"));
  $("#stopped h1").focus();
}

// Leaves no name in this tab. It asks nothing of the server, which may have stopped.
function clearTab() {
  visits += 1;
  api.abortCalls();
  closeScreens();
  forgetPreviews();
  announce("");
  document.title = "fab";
  history.replaceState(null, "", "./");
}

const showStart = () => show().catch((error) => error.name !== "AbortError" && showStopped());

function drawUnits() {
  $("#units").replaceChildren(segments(_("Lengths in"), [["mm", "mm"], ["in", pgettext("unit, on a small button", "inches")]], unit(), (chosen) => {
    setUnit(chosen);
    designScreen?.redraw();
  }));
}

function takeChangeElsewhere(name) {
  const design = designScreen?.design;
  const isOpen = design && name === designName(design.id);
  if (name === FORGOTTEN || (isOpen && !findDesign(jobs, design.id))) {
    clearTab();
    return showStart();
  }
  if (isOpen) return attempt(() => show({ focus: false }));
  if (name === WORKSHOP) {
    drawUnits();
    if (designScreen?.form.unit === unit()) designScreen.refresh();
    else designScreen?.redraw();
  }
  if (document.body.dataset.screen === "gallery" && (name === WORKSHOP || isDesignName(name))) drawGallery(jobs);
}

function undoByKeys(event) {
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (!designScreen || !["z", "y"].includes(letter) || event.target.closest("dialog, .outside-design")) return;
  event.preventDefault();
  designScreen.design[letter === "y" || event.shiftKey ? "redo" : "undo"]();
}

for (const step of ["undo", "redo"]) {
  $(`#${step}`).append(icon(step));
  $(`#${step}`).onclick = () => designScreen.design[step]();
}
drawUnits();
connectLanguageSwitch(attempt, () => designScreen?.requireStored());
$("#open").onchange = ({ target }) => {
  const files = [...target.files];
  target.value = "";
  if (files.length) attempt(() => openChosen(files));
};
$("#share").onclick = () => location.assign(SHARING_ADDRESS);
$("#quit").onclick = () => askToQuit(showStopped);
for (const each of document.querySelectorAll(".forget")) each.onclick = () => askToForget(clearTab, showStart);
$("#form").addEventListener("focusout", () => designScreen?.design.pause());
document.addEventListener("keydown", undoByKeys);
window.addEventListener("hashchange", () => attempt(show));
onChangeElsewhere(takeChangeElsewhere);
attempt(() => show({ focus: false }));
