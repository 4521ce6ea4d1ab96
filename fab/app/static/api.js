// Every call to the server. A call that fails throws an Error whose message is for the user.
//
// The page's own files are under /static/, and fab's fonts under /static/fonts/, such as
// FiraSans-Bold.ttf. The page's policy allows no inline script or style.
//
// A config is plain JSON, with the keys as users type them: {"min-face": "0", diameter: "18 in"}.
// A file's value is {upload: ID, name: NAME}. The server keeps uploads in memory while it runs. For
// one that it lacks, and for {upload: null, name}, the preview reports a problem at that key.

const GONE = "fab is not running any more. Start it again, and your design will still be here.";
// As in shelf.py. The server's own refusal would come only once the whole file had been sent.
const LARGEST_UPLOAD = 50_000_000;

// Files that an uploaded config names in turn, such as the class list of a wheel that is checked.
const beside = new Map();

async function ask(path, options) {
  let response;
  try {
    response = await fetch(`/api/${path}`, options);
  } catch (error) {
    throw options?.signal?.aborted ? error : new Error(GONE);
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ message: response.statusText }));
  throw new Error(refusal.message);
}

const post = (path, body, signal) => ask(path, { method: "POST", body: JSON.stringify(body), signal });
const json = async (answer) => (await answer).json();

/** What gallery.py's `jobs()` gives, as JSON. Each Path or Upload in it becomes a file's value. */
export const gallery = () => json(ask("gallery"));

/** [{name, about}] */
export const products = () => json(ask("products"));

/** The JSON Schema of a product's config, as in docs/schema. */
export const schema = (product) => json(ask(`products/${encodeURIComponent(product)}`));

/** From a File, or a Blob and a name, to its value in a config: {upload, name}. */
export async function upload(file, name = file.name) {
  if (file.size > LARGEST_UPLOAD) {
    throw new Error(`${name} is over ${LARGEST_UPLOAD / 1e6} MB, and the app takes no file that large. Is it the right one?`);
  }
  return json(ask(`uploads?name=${encodeURIComponent(name)}`, { method: "POST", body: file }));
}

/** The content of an upload, as a Blob. */
export const uploaded = async (id) => (await ask(`uploads/${id}`)).blob();

/** Drop every upload and every finished build. */
export function forget() {
  beside.clear();
  return post("forget", {});
}

/** For the coupon: {fields, drawn}, the HTML that asks for its readings and what their sums need. */
export const readings = (product, config) => json(post("readings", { product, config }));

/** Give a file that no key holds, but that an uploaded config names. */
export async function uploadBeside(file, name) {
  const value = await upload(file, name);
  beside.set(value.name, value);
}

/**
 * An uploaded class list, read with the `name-columns`, `weight-column`, `skip` and `encoding`
 * of `config`. Columns count from 1, as those keys take them.
 *
 *   columns       how many there are
 *   header        the headings, or [] if it has none
 *   rows          [{line, cells}] below the header; `skip` takes those lines
 *   names         [{line, label}] that go on the wheel
 *   nameColumns   those that make up the names; [] if each row is taken whole
 *   weightColumn  or null
 *   problem       why there are no names, or null. The rows are given all the same.
 */
export function classList(file, config = {}) {
  const listed = (value) => [value ?? []].flat();
  return json(post("class-list", {
    file,
    columns: listed(config["name-columns"]),
    weights: config["weight-column"],
    skip: listed(config.skip),
    encoding: config.encoding,
  }));
}

/**
 * Open a saved config, a report.json or a zip of either: one File, or several, of which the others
 * are files that it names. A config that suits several products goes to `product`, if it can.
 *
 *   product, config  with keys spelt as in the schema, and a material's or machine's file opened
 *   files            the values of the files that came with it
 *   missing          [{key, name}] to be chosen again; `config` has {upload: null, name} there
 */
export async function open(files, product = null) {
  const given = await Promise.all((files instanceof Blob ? [files] : [...files]).map((file) => upload(file)));
  const opened = await json(post("open", { files: given, product }));
  for (const file of opened.beside) beside.set(file.name, file);
  return opened;
}

/** All that decides what is made. */
export const design = (product, config) => ({ product, config, beside: [...beside.values()] });

/** The config as a File: YAML or, if it names files, a zip with them. A class list becomes its names. */
export async function save(product, config) {
  const response = await post("save", design(product, config));
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  return new File([await response.blob()], name);
}

/**
 * Design a product and make its files, until `signal` stops it. `pauses` are the seconds to wait
 * before each of those two steps. It yields, as they happen:
 *
 *   {checked: true}                                  the config has been read
 *   {progress: {task, done}}
 *   {preview: {picture, odds, note, spinner}}        from showing.py
 *   {scene: {shapes, parts, explodes, turning}}      from scene.py, or null
 *   {result: {build, name, summary, sizes, sheets, data}}   `data` is report.json
 *   {problems: [{key, message}], missing: [name]}    `key` is null for the design as a whole
 *   {failure: message}
 */
export async function* make(product, config, { pauses = [0, 0], signal } = {}) {
  const response = await post("make", { ...design(product, config), pauses }, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch((error) => {
      throw signal?.aborted ? error : new Error(GONE);
    });
    if (done) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

/** Whether the server still has a finished build: it keeps the last few, while it runs. */
export const isKept = (build) =>
  ask(`builds/${build}/report.json`, { method: "HEAD" }).then(() => true, () => false);

/** Where a finished build's files are. */
export const zipAddress = (build) => `/api/builds/${build}.zip`;
export const fileAddress = (build, name) =>
  `/api/builds/${build}/${name.split("/").map(encodeURIComponent).join("/")}`;
