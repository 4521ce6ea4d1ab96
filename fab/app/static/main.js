// Starts the app, and shows the screen that the address names: `#/JOB`, `#/share`, or else the gallery.

import * as api from "./api.js";
import { h, icon, segments, showDialog } from "./elements.js";
import { DesignScreen, loadJob } from "./screens/design-screen.js";
import { addressOf, drawGallery } from "./screens/gallery.js";
import { attempt, clearNotice, notify } from "./screens/notice.js";
import { openFiles } from "./screens/opening.js";
import { askToQuit } from "./screens/quitting.js";
import { SHARING_ADDRESS, drawSharing } from "./screens/sharing.js";
import { forgetFiles } from "./state/files.js";
import { loadSession, session, whereNamesGo } from "./state/session.js";
import { forget } from "./state/storage.js";
import { setUnit, unit } from "./state/workshop.js";

const $ = (selector) => document.querySelector(selector);
let designScreen = null;
let visits = 0;

async function show({ focus = true } = {}) {
  const visit = ++visits;
  // Asked for each time, since a server that was restarted has yet to take in the examples' files.
  const [jobs] = await Promise.all([api.gallery(), loadSession()]);
  const job = jobs.find((each) => addressOf(each) === location.hash);
  const parts = job && await loadJob(job);
  if (visit !== visits) return;
  designScreen?.close();
  clearNotice();
  const isSharing = session.owner && location.hash === SHARING_ADDRESS;
  const name = job ? "design" : isSharing ? "sharing" : "gallery";
  showScreen(name, job?.title ?? (isSharing && "Share"));
  showSession();
  designScreen = job && new DesignScreen(jobs, job, parts);
  if (name === "gallery") drawGallery(jobs);
  if (name === "sharing") drawSharing(showSession);
  if (!focus) return;
  window.scrollTo({ top: 0 });
  $(`#${name} h1`).focus({ preventScroll: true });
}

function showScreen(name, title) {
  document.body.dataset.screen = name;
  document.title = title ? `${title} · fab` : "fab";
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== name;
}

function showSession() {
  for (const each of document.querySelectorAll(".for-owner")) each.hidden = !session.owner;
  for (const each of document.querySelectorAll(".where-names-go")) each.textContent = whereNamesGo();
  $("#share").textContent = session.links.length ? "Sharing" : "Share";
  $("#share").classList.toggle("on", session.links.length > 0);
}

async function openChosen(files) {
  const { job, said } = await openFiles(files, designScreen?.jobs ?? await api.gallery(), designScreen?.job);
  if (job && addressOf(job) !== location.hash) history.pushState(null, "", addressOf(job));
  await show();
  notify(said);
}

function askToForget() {
  const alsoWorkshop = h("input", { type: "checkbox" });
  const forgetAll = () => attempt(async () => {
    designScreen?.close();
    forget(alsoWorkshop.checked ? "" : "design.");
    await forgetFiles();
    history.replaceState(null, "", "./");
    location.reload();
  });
  showDialog("Forget names and files?", h("div", { class: "fields" },
    h("p", {}, "This removes every design, class list and picture from this browser and from fab. "
      + "It cannot be undone. Files that you have downloaded stay where they are."),
    h("label", { class: "tick" }, alsoWorkshop, "Forget my laser and stock too")), [["Forget them", forgetAll]]);
}

function showStopped() {
  visits++;
  designScreen?.close();
  designScreen = null;
  clearNotice();
  showScreen("stopped", "Stopped");
  $("#stopped h1").focus();
}

function undoByKeys(event) {
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (!designScreen || !["z", "y"].includes(letter) || event.target.closest("dialog")) return;
  event.preventDefault();
  designScreen.design[letter === "y" || event.shiftKey ? "redo" : "undo"]();
}

for (const step of ["undo", "redo"]) {
  $(`#${step}`).append(icon(step));
  $(`#${step}`).onclick = () => designScreen.design[step]();
}
$("#units").append(segments("Lengths in", [["mm", "mm"], ["in", "inches"]], unit(), (chosen) => {
  setUnit(chosen);
  designScreen?.redraw();
}));
$("#open").onchange = ({ target }) => {
  const files = [...target.files];
  target.value = "";
  if (files.length) attempt(() => openChosen(files));
};
$("#share").onclick = () => location.assign(SHARING_ADDRESS);
$("#quit").onclick = () => askToQuit(showStopped);
for (const each of document.querySelectorAll(".forget")) each.onclick = askToForget;
$("#form").addEventListener("focusout", () => designScreen?.design.pause());
document.addEventListener("keydown", undoByKeys);
window.addEventListener("hashchange", () => attempt(show));
// Another tab has changed this design, or has forgotten it.
window.addEventListener("storage", ({ key, newValue }) => {
  if (key !== designScreen?.design.storageKey) return;
  if (newValue) attempt(() => show({ focus: false }));
  else location.replace("./");
});
attempt(() => show({ focus: false }));
