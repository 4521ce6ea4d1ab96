// Every call to the server. A call that fails throws an Error whose message is for the user.
//
// The page's own files are under static/, and fab's fonts under static/fonts/, such as
// FiraSans-Bold.ttf. Every address is relative, since a link's key or a proxy's prefix may come before
// it. The page's policy allows no inline script or style.
//
// A config is plain JSON, with the keys as users type them: {"min-face": "0", diameter: "18 in"}.
// A file's value is {upload: ID, name: NAME}. The server keeps uploads in memory for a time. For
// one that it lacks, and for {upload: null, name}, the preview reports a problem at that key.
//
// A design is {product, config}, and perhaps the `job` and the `unit` to word its messages for. Its
// `beside` lists the files that an uploaded config names in turn, such as a wheel's class list.
//
// Every answer is in the page's language. So are a design's files, unless its config has a `language`.
//
// A problem is an error or a warning, worded by fab/app/style.py:
//   code       the name of its kind, which never changes
//   text       whole sentences, to show as they are
//   key        dotted, with list positions from 0: "sectors.2.label". Null for the whole design.
//   title      that key's title in the form, or null
//   remedies   [{text, settings: [{key, value, clears}]}], of which any one would mend it
//   question   if it asks how to read a table: {rows: [[line, cells]], answers}. An answer is a
//              remedy with the `columns` (from 0) and the `lines` that it is about

import { LANGUAGE, _ } from "./shared/i18n.js";

const GONE = _("fab is not running, or cannot be reached. When it is back, your design will still be here.");
// As in fab/products/app_job.py. The server's own refusal would come only once the whole file had been sent.
const LARGEST_UPLOAD = 50_000_000;

let allCalls = new AbortController();

/** Ends every call that has no signal of its own, so that nothing comes of its answer. */
export function abortCalls() {
  allCalls.abort();
  allCalls = new AbortController();
}

const failure = (error) => (error.name === "AbortError" ? error : new Error(GONE));

async function request(path, options) {
  let response;
  try {
    const signal = options?.signal ?? allCalls.signal;
    const headers = { "X-Requested-With": "fab", "X-Fab-Language": LANGUAGE };
    response = await fetch(`api/${path}`, { ...options, signal, headers });
  } catch (error) {
    throw failure(error);
  }
  if (response.ok) return response;
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("text/plain")) throw new Error(await response.text());
  // Anything else is a proxy's own page.
  if (!type.startsWith("application/json")) throw new Error(`${GONE} (${_("Error {status}", { status: response.status })})`);
  throw new Error((await response.json()).problems.map(({ text }) => text).join(" "));
}

const post = (path, body, signal) => request(path, { method: "POST", body: JSON.stringify(body), signal });
const json = async (answer) => (await answer).json();

/**
 * Whose page this is.
 *
 *   owner    whether it may quit and share
 *   minutes  how long a shared fab keeps a visitor's files
 *   links    for the owner: [{address, code}], the link and its QR code on each network; [] if not shared
 */
export const session = () => json(request("session"));

/** Start or stop sharing, by the same link unless `renew`. It gives the session. */
export const setSharing = (on, renew = false) => json(post("sharing", { on, renew }));

/** Have this browser's pages served in that language from now on. */
export const setLanguage = (language) => post("language", { language });

/** Stop the server. */
export const quit = () => post("quit", {});

/** What gallery.py's `describe_jobs` returns. Each Path in it becomes a file's value. */
export const gallery = () => json(request("gallery"));

/** The tree of a job's keys, as fab/app/keys.py describes it, in the words of that job's form. */
export const keys = (job) => json(request(`keys/${job.product}/${job.name}`));

/** From a File, or a Blob and a name, to its value in a config: {upload, name}. */
export async function upload(file, name = file.name) {
  if (file.size > LARGEST_UPLOAD) {
    throw new Error(_("{name} is over {megabytes} MB, and the app takes no file that large. Is it the right one?",
      { name, megabytes: LARGEST_UPLOAD / 1e6 }));
  }
  // The name stays out of the address, which a proxy would log.
  return { ...await json(request("uploads", { method: "POST", body: file })), name };
}

/** The content of an upload, as a Blob. */
export const uploaded = async (id) => (await request(`uploads/${id}`)).blob();

/** Drop this browser's uploads and finished builds. */
export const forget = () => post("forget", {});

/** For a test piece: {fields, drawn}, the HTML that asks for its readings and what their sums need. */
export const readings = (product, config) => json(post("readings", { product, config }));

/** What a tally of this design's die or wheel may hold. */
export const results = (design) => json(post("results", design));

/**
 * An uploaded class list, read with the `name-columns`, `weight-column`, `skip` and `encoding`
 * of `config`. Columns count from 1, as those keys take them.
 *
 *   columns       how many there are
 *   header        the headings, or [] if it has none
 *   rows          [{line, cells}] below the header; `skip` takes those lines
 *   names         [{line, label, weight}] that go on the wheel, or null if fab cannot tell them
 *   warns         whether fab has a warning about them
 *   answers       if it asks instead: [{text, settings: {key: value}, columns, lines}]
 *   nameColumns   those that make up the names
 *   weightColumn  or null
 */
export function classList(file, config = {}) {
  const listed = (value) => [value ?? []].flat();
  return json(post("class-list", {
    file,
    columns: listed(config["name-columns"]),
    weights: config["weight-column"],
    skip: listed(config.skip),
    sheet: config.sheet,
    remarks: config.remarks,
    encoding: config.encoding,
  }));
}

/**
 * Open a saved config, a report.json or a zip of either: one File, or several, of which the others
 * are files that it names. A config that suits several products goes to `product`, if it can.
 *
 *   product, config  with keys spelt as in the schema, and a material's or machine's file opened
 *   language         the code of its files' language, or null if fab does not have that
 *   notes            what fab/app/app_notes.py describes, or null
 *   beside           the files that one of its own files names
 *   files            the values of the files that came with it
 *   missing          [{key, name}] to be chosen again; `config` has {upload: null, name} there
 */
export async function open(files, product = null) {
  const given = await Promise.all((files instanceof Blob ? [files] : [...files]).map((file) => upload(file)));
  return json(post("open", { files: given, product }));
}

/** The config as a File: YAML or, if it names files, a zip with them. A class list becomes its names. */
export async function save(design, notes) {
  const response = await post("save", { ...design, notes });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  return new File([await response.blob()], decodeURIComponent(name));
}

/**
 * Design a product and make its files, until `signal` stops it. `pauses` are the seconds to wait
 * before each of those two steps. If it is `deferrable`, a busy server may leave the files unmade.
 * It yields, as they happen:
 *
 *   {queued: place}                                  it waits for a worker; 1 is next
 *   {checked: true}                                  the config has been read
 *   {progress: {task, done}}
 *   {preview: {language, picture, odds, note, spinner, links, answers}}
 *                                                    from previews.py
 *   {scene: {shapes, parts, explodes, turning}}      from scene.py, or null
 *   {result: {build, name, language, summary, warnings, suggestions, sizes, sheets, data}}   `data` is report.json
 *   {deferred: true}                                 in place of the result
 *   {problems, missing: [name]}                      errors, and the files that were not there
 *   {failure: problem}                               the fault is not the design's
 */
export async function* make(design, { pauses = [0, 0], deferrable = false, signal } = {}) {
  const response = await post("make", { ...design, pauses, deferrable }, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch((error) => {
      throw failure(error);
    });
    if (done) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

/** Whether the server still has a finished build: it keeps the last few, for a time. */
export const isKept = (build) =>
  request(`builds/${build}/report.json`, { method: "HEAD" }).then(() => true, (error) => {
    if (error.name === "AbortError") throw error;
    return false;
  });

/** Where a finished build's files are. */
export const zipAddress = (build) => `api/builds/${build}.zip?unnamed`;
const inBuild = (build, name) => `${build}/${name.split("/").map(encodeURIComponent).join("/")}`;
export const fileAddress = (build, name) => `api/builds/${inBuild(build, name)}`;
export const builtFile = async (build, name) => (await request(`builds/${inBuild(build, name)}`)).blob();

/** A page of a build, worded for the app. */
export const pageAddress = (build, name) => `api/pages/${inBuild(build, name)}`;
export const pageText = async (build, name) => (await request(`pages/${inBuild(build, name)}`)).text();
