// Brings a design that the browser kept in format 1, which had no mark, up to the present format.

export const FORMAT = 2;

// Writes into each state the default that it relied on, if its job declares one.
export function migrate(job, saved) {
  if (!saved || saved.format || !job.old_default) return saved;
  const { settings, unless } = job.old_default;
  const withDefault = (state) => {
    const isSet = (key) => key in state.config && state.config[key] !== "no";
    return unless.some(isSet) ? state : { ...state, config: { ...state.config, ...settings } };
  };
  const { state, past = [], future = [] } = saved;
  return { state: withDefault(state), past: past.map(withDefault), future: future.map(withDefault) };
}
