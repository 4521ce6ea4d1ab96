// The user's files. The server holds them only while it runs, so the browser keeps them too.

import * as api from "../api.js";
import { h } from "../elements.js";
import { isFile } from "../form/schema.js";

const PICTURE_TYPES = {
  svg: "image/svg+xml",
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  webp: "image/webp",
  gif: "image/gif",
};

// Those that the server is known to have.
const sent = new Set();

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(new Error("This browser has no room to keep the file."));
});

const opening = indexedDB.open("fab");
opening.onupgradeneeded = () => opening.result.createObjectStore("files");
const database = done(opening);

const kept = async (id) => done((await database).transaction("files").objectStore("files").get(id));

async function write(change) {
  const transaction = (await database).transaction("files", "readwrite");
  change(transaction.objectStore("files"));
  await done(transaction);
}

// From a File to its value in a config.
export async function keep(file) {
  const value = await api.upload(file);
  // A copy, since a File is only a pointer to the disk, and breaks when the file there changes.
  const copy = new Blob([await file.arrayBuffer()]);
  await write((files) => files.put(copy, value.upload));
  sent.add(value.upload);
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
    const content = await api.uploaded(upload);
    await write((files) => files.put(content, upload));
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
  const content = value.upload && !sent.has(value.upload) && await kept(value.upload);
  if (content) sent.add((await api.upload(content, value.name)).upload);
  return value;
}

// Files that no key holds, but that a config among the files names.
export async function sendBeside(values = []) {
  for (const { upload, name } of values) {
    const content = upload && await kept(upload);
    if (content) await api.uploadBeside(content, name);
  }
}

// For when the server may have been restarted.
export const forgetSent = () => sent.clear();

export async function forgetFiles() {
  await write((files) => files.clear());
  await api.forget();
}

// An <img> of a file that is a picture, or else nothing.
export function thumbnail(value) {
  const type = value?.upload && PICTURE_TYPES[value.name.split(".").pop().toLowerCase()];
  if (!type) return undefined;
  const image = h("img", { class: "thumbnail", alt: "", onload: () => URL.revokeObjectURL(image.src) });
  kept(value.upload).then((content) => content && (image.src = URL.createObjectURL(new Blob([content], { type }))));
  return image;
}
