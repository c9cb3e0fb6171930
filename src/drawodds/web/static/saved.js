// @ts-check
// What outlasts a reload: in the browser, for every tab and the next visit, or in this tab alone.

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

/** @param {() => Storage} storage */
function shelf(storage) {
  const text = (/** @type {string} */ name) => attempt(() => storage().getItem(PREFIX + name));
  return {
    text,
    /** @type {(name: string) => any} null if nothing was saved */
    load: (name) => attempt(() => JSON.parse(text(name) ?? "null")),
    /** @type {(name: string, ...values: unknown[]) => void} Saves the first that fits, or none. */
    save(name, ...values) {
      const key = PREFIX + name;
      const fits = values.some(
        (value) => attempt(() => storage().setItem(key, JSON.stringify(value))) !== null,
      );
      if (!fits) attempt(() => storage().removeItem(key)); // an old copy would pass for the last
    },
  };
}

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);

/** @param {string} name Each tab has its own, and a new one starts from the last choice. */
export const loadSetting = (name) => inTab.load(name) ?? inBrowser.load(name);

/** @type {(name: string, value: string, how?: { isLinked?: boolean }) => void} */
export function saveSetting(name, value, { isLinked = false } = {}) {
  inTab.save(name, value);
  if (!isLinked) inBrowser.save(name, value);
}
