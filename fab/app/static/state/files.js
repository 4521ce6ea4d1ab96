// The user's files. The server holds them only for a time, so the browser keeps them too.

import * as api from "../api.js";
import { h } from "../elements.js";
import { isFile } from "../form/schema.js";
import { _ } from "../shared/i18n.js";

const PICTURE_TYPES = {
  svg: "image/svg+xml",
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  webp: "image/webp",
  gif: "image/gif",
};

// Less than a shared server keeps a file.
const MILLISECONDS_TRUSTED = 10 * 60_000;

// When each file was last sent to the server.
const sent = new Map();
const isSent = (id) => Date.now() - sent.get(id) < MILLISECONDS_TRUSTED;

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(new Error(_("This browser has no room to keep the file.")));
});

const opening = indexedDB.open("fab");
opening.onupgradeneeded = () => opening.result.createObjectStore("files");
const database = done(opening);

// A file as a Blob. It is stored as its bytes, since Safari's private windows cannot store a Blob.
async function kept(id) {
  const stored = await done((await database).transaction("files").objectStore("files").get(id));
  return stored && new Blob([stored]);
}

async function write(change) {
  const transaction = (await database).transaction("files", "readwrite");
  change(transaction.objectStore("files"));
  await done(transaction);
}

async function store(id, blob) {
  const bytes = await blob.arrayBuffer();
  await write((files) => files.put(bytes, id));
}

// From a File to its value in a config.
export async function keep(file) {
  const value = await api.upload(file);
  await store(value.upload, file);
  sent.set(value.upload, Date.now());
  return value;
}

export function filesIn(value) {
  if (isFile(value)) return [value];
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(filesIn) : [];
}

// Keeps the files that came from the server: an example's, or those out of a zip.
export async function keepAll(value) {
  for (const { upload } of filesIn(value)) {
    if (!upload || await kept(upload)) continue;
    await store(upload, await api.uploaded(upload));
  }
}

// A copy of `value` in which the server has every file that the browser has.
export async function withFilesSent(value) {
  if (Array.isArray(value)) return Promise.all(value.map(withFilesSent));
  if (typeof value !== "object" || value === null) return value;
  if (!isFile(value)) {
    const entries = Object.entries(value).map(async ([key, inner]) => [key, await withFilesSent(inner)]);
    return Object.fromEntries(await Promise.all(entries));
  }
  if ("text" in value) return api.upload(new Blob([value.text]), value.name);
  const content = value.upload && !isSent(value.upload) && await kept(value.upload);
  if (content) sent.set((await api.upload(content, value.name)).upload, Date.now());
  return value;
}

// For when the server may have been restarted.
export const forgetSent = () => sent.clear();

// Drops every file that is not somewhere in `wanted`.
export async function dropFilesBut(wanted) {
  const ids = new Set(filesIn(wanted).map((file) => file.upload));
  const stored = await done((await database).transaction("files").objectStore("files").getAllKeys());
  await write((files) => {
    for (const id of stored.filter((each) => !ids.has(each))) files.delete(id);
  });
}

// An <img> of a file that is a picture, or else nothing.
export function thumbnail(value) {
  const type = value?.upload && PICTURE_TYPES[value.name.split(".").pop().toLowerCase()];
  if (!type) return undefined;
  const image = h("img", { class: "thumbnail", alt: "", onload: () => URL.revokeObjectURL(image.src) });
  kept(value.upload).then((content) => {
    if (content) image.src = URL.createObjectURL(new Blob([content], { type }));
  });
  return image;
}
