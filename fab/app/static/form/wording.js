// fab's help and messages speak of `keys` and --flags. A form speaks of its own labels.

import { keyAt, plain, TYPED_FILE } from "./schema.js";

const INCH = 25.4;
const capital = (text) => text.replace(/^(?!fab\b)\p{Ll}/u, (letter) => letter.toUpperCase());

// "Write `order: opposite` or `mount: flat`"
const LINE = /`([\w.-]+): ([^`]*)`/g;
const ADVICE = /\b(write|add|use) (?:a line like )?((?:(?: or )?`[\w.-]+: [^`]*`)+)/gi;

// A class list's keys are set by ticking its table.
const TICKING = [
  [/[Ww]hich columns are the name\?.*/, "Tick the columns that make up the name."],
  [/To use it, write a line like `name-columns.*/, "To use it, tick its column."],
  [/write `name-columns: \[?([^`\]]*)\]?`/g, "tick the column $1"],
  [/To choose the rows yourself, write `skip.*/, "Tick or untick the rows to choose them yourself."],
  [/; to keep every row, `skip: none`/, ""],
  [/(?:write )?`skip: \[?(\d[^`\]]*)\]?`(?: or `skip: none`)?/g, "untick the row on line $1"],
  [/write `weight-column: none`(?:, or else `[^`]*`)?/, "set “Chances” to “The same for everyone”"],
  [/(?:write )?`weight-column: ([^`]*)`/g, "choose $1 under “Chances”"],
];

export function choiceName(key, word) {
  if (["svg", "dxf", "pdf"].includes(word)) return word.toUpperCase();
  return key["x-names"]?.[word]?.replace(/^laser/, "A laser") ?? capital(String(word).replaceAll("-", " "));
}

function everyKey(key) {
  const inner = Object.entries((key.item ?? key).keys ?? {});
  return [...inner, ...inner.flatMap(([, each]) => everyKey(each))];
}

export class Wording {
  // `tree` holds a product's keys, and `commands` the title of a job for each product.
  constructor(tree, commands) {
    Object.assign(this, { tree, commands, keys: everyKey(tree) });
  }

  // `near` is the dotted key that the text is about: its neighbours are meant before any others.
  help(text, near = "") {
    return TICKING.reduce((words, [from, to]) => words.replace(from, to), text)
      .replace(/,? (?:in brackets )?like `[^`]*(?:: |\[)[^`]*`(?: or `[^`]*`)?/g, "")
      .replace(ADVICE, (whole, verb, lines) => this.#advice(verb, lines, near) ?? whole)
      .replace(/`([^`]+)`/g, (_, code) => this.#code(code, near))
      .replace(/(?<![\w-])--[a-z][a-z-]*/g, (flag) => this.#flag(flag))
      .replace(/\bthis key\b/g, "this")
      .replaceAll(TYPED_FILE, (_, at) => (at ? "what you typed" : "What you typed"))
      .replace(/\bconfig\b/g, "saved design");
  }

  // A whole sentence, with a range of lengths in the user's unit too.
  message(text, near, unit) {
    const inches = (length) => Number((length / INCH).toPrecision(3));
    let words = this.help(text.replace("this key is missing: add it", "this is needed: fill it in"), near);
    if (unit === "in") {
      words = words.replace(/write (-?[\d.]+) to ([\d.]+) mm/, (range, low, high) =>
        `${range} (about ${inches(low)} to ${inches(high)} in)`);
    }
    return capital(words) + (/[.?!]$/.test(words) ? "" : ".");
  }

  #key(name, near) {
    const beside = [...near.split(".").slice(0, -1), name].join(".");
    const found = [beside, name].map((dotted) => keyAt(this.tree, dotted)).find((key) => key?.title);
    return found ?? this.keys.find(([known]) => known === name)?.[1];
  }

  #advice(verb, lines, near) {
    if (![...lines.matchAll(LINE)].every(([, name]) => this.#key(name, near))) return undefined;
    const settings = lines.replace(LINE, (_, name, value) => this.#setting(name, value, near));
    return `${/^[A-Z]/.test(verb) ? "Set" : "set"} ${settings}`;
  }

  #setting(name, value, near) {
    const key = this.#key(name, near);
    const words = key.kind === "choice" ? `“${choiceName(key, value)}”` : value.replace(/^\[|\]$/g, "");
    return `“${key.title}” to ${words}`;
  }

  #code(code, near) {
    const [, product] = code.match(/^fab (\w+)/) ?? [];
    if (product) return `“${this.commands[product] ?? product}”`;
    if (code.startsWith("--")) return this.#flag(code);
    const [, name, value] = code.match(/^([\w.-]+): (.*)$/) ?? [];
    if (name && this.#key(name, near)) return this.#setting(name, value, near).replace("” to ", "” set to ");
    if (code === "yes" || code === "no") return `“${capital(code)}”`;
    const hasChoice = (key) => key?.enum?.some((word) => plain(word) === plain(code));
    const own = keyAt(this.tree, near);
    if (hasChoice(own)) return `“${choiceName(own, code)}”`;
    const key = this.#key(code, near);
    if (key) return `“${key.title}”`;
    const other = this.keys.find(([, each]) => hasChoice(each))?.[1];
    return other ? `“${choiceName(other, code)}”` : code.replace(/^\[|\]$/g, "");
  }

  #flag(flag) {
    const key = this.keys.find(([, each]) => each["x-option"] === flag)?.[1];
    return key ? `“${key.title}”` : flag;
  }
}
