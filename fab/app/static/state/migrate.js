// Brings a design that the browser kept in format 1, which had no mark, up to the present format.

export const FORMAT = 2;

const SHAPE_KEYS = ["shape", "mesh", "random-shape", "rolls"];

// In format 1, a die whose shape no key gave was the classic.
function withShape(state) {
  const named = SHAPE_KEYS.some((key) => key in state.config) || state.config.universal === "yes";
  return named ? state : { ...state, config: { ...state.config, shape: "classic" } };
}

export function migrated(job, saved) {
  if (!saved || saved.format || job !== "any-die") return saved;
  const { state, past = [], future = [] } = saved;
  return { state: withShape(state), past: past.map(withShape), future: future.map(withShape) };
}
