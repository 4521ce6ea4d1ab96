// How long to wait for a further change before each step, from how long that step last took.

// Designing starts at once unless it is slow; making files always waits for a lull in the typing.
const SLOW_DESIGN = 1.5;
const LULL = 0.4;
const LONGEST_PAUSE = 2.5;

export class Pace {
  #seconds = { design: 0, files: 0 };
  #step = null;
  #since = 0;

  /** Seconds, before designing and before making the files. */
  get pauses() {
    const { design, files } = this.#seconds;
    const pause = (seconds) => Math.min(LONGEST_PAUSE, LULL + seconds / 4);
    return [design > SLOW_DESIGN ? pause(design) : 0, pause(files)];
  }

  /** Progress on a step. Its clock starts with the first, which comes after the pause. */
  working(step) {
    if (this.#step === step) return;
    this.#step = step;
    this.#since = performance.now();
  }

  /** A step that was cut short would have taken at least as long as it ran. */
  ended(finished) {
    if (!this.#step) return;
    const seconds = (performance.now() - this.#since) / 1000;
    this.#seconds[this.#step] = Math.max(seconds, finished ? 0 : this.#seconds[this.#step]);
    this.#step = null;
  }
}
