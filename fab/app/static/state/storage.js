// What the browser remembers between visits. It is written at once, so a reload loses nothing.

export const storageKey = (name) => `fab.${name}`;

export const recall = (name) => JSON.parse(localStorage.getItem(storageKey(name)));

// Whether there was room for it.
export function remember(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(start) {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(storageKey(start))) localStorage.removeItem(name);
  }
}
