// The page's state lives after the # of its address, so a link reproduces an answer.

// Safari refuses more than 100 changes of the address in half a minute.
const PAUSE_MILLISECONDS = 400;

const fromAddress = () => new URLSearchParams(location.hash.slice(1));
let values = fromAddress();
let timer = null;
let lastWritten = -Infinity;

export const read = (name, otherwise = "") => values.get(name) ?? otherwise;

/** The address with every change so far, and with these. */
export function link(changes = {}) {
  return new URL(`#${changed(changes)}`, location.href).href;
}

function changed(changes) {
  const next = new URLSearchParams(values);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) next.delete(name);
    else next.set(name, value);
  }
  return next;
}

function flush() {
  if (timer === null) return;
  clearTimeout(timer);
  [timer, lastWritten] = [null, performance.now()];
  history.replaceState(null, "", link());
}

/** Change some values; null removes one. The address itself follows after a pause at most. */
export function write(changes) {
  values = changed(changes);
  const wait = lastWritten + PAUSE_MILLISECONDS - performance.now();
  timer ??= setTimeout(flush, wait);
  keep("lastChange", [location.hash, String(values)]);
  if (wait <= 0) flush();
}

/** A change that the Back button undoes. */
export function navigate(changes) {
  flush();
  keep("lastChange", null);
  values = changed(changes);
  history.pushState(null, "", link());
}

export function onNavigation(action) {
  addEventListener("popstate", () => {
    clearTimeout(timer);
    keep("lastChange", null);
    [timer, values] = [null, fromAddress()];
    action();
  });
}

/** Keep a value across a reload of this tab, if there is room. */
export function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    sessionStorage.removeItem(name);
  }
}

export const kept = (name) => JSON.parse(sessionStorage.getItem(name));

// A reload can start before the address has caught up, and then loads the old one.
const [before, after] = kept("lastChange") ?? [];
keep("lastChange", null);
if (before === location.hash && performance.getEntriesByType("navigation")[0]?.type === "reload") {
  values = new URLSearchParams(after);
  write({});
}
