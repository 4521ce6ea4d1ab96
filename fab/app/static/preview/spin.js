// A spin of the wheel: where it stops, and how it gets there.

const MILLISECONDS = 2800;
const WHOLE_TURNS = 3;
// It is shown stopping at least this share into a sector, so that the result is plain to see.
const EDGE = 0.15;

/** The sector at `place`, a share of a turn clockwise, and the place to show for it. */
export function landing(sectors, place) {
  let [start, index] = [0, 0];
  while (index < sectors.length - 1 && place >= start + sectors[index].share) start += sectors[index++].share;
  const { label, share } = sectors[index];
  return { label, shown: start + EDGE * share + (1 - 2 * EDGE) * (place - start) };
}

/**
 * Spin clockwise from the place `from`, calling `onMove` with each place that passes the pointer,
 * and `onStop` with the label. Returns a function that ends it early.
 */
export function spin(sectors, from, onMove, onStop) {
  const { label, shown } = landing(sectors, Math.random());
  const travel = WHOLE_TURNS + ((((from - shown) % 1) + 1) % 1);
  const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : MILLISECONDS;
  const started = performance.now();
  let frame = requestAnimationFrame(function step() {
    const left = duration && Math.max(0, 1 - (performance.now() - started) / duration);
    onMove(shown + travel * left ** 3);
    if (left) frame = requestAnimationFrame(step);
    else onStop(label);
  });
  return () => cancelAnimationFrame(frame);
}
