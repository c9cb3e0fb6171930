// @ts-check
// What outlasts a reload. Each tab has its own copy, and a new visit starts from the last change.

const PREFIX = "drawodds.1.";

/**
 * A browser may close its storage to the page, or have no room.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @returns {any} null if nothing was saved
 */
export function load(name) {
  const key = PREFIX + name;
  const text = attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
  if (text === null) return null;
  attempt(() => sessionStorage.setItem(key, text)); // so that no other tab changes it here
  return attempt(() => JSON.parse(text));
}

/**
 * Saves the first of the values that fits.
 * @param {string} name
 * @param {...unknown} values
 */
export function save(name, ...values) {
  const key = PREFIX + name;
  for (const storage of [() => sessionStorage, () => localStorage]) {
    const fits = values.some(
      (value) => attempt(() => storage().setItem(key, JSON.stringify(value))) !== null,
    );
    if (!fits) attempt(() => storage().removeItem(key)); // an old copy would pass for the last
  }
}
