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
  sessionStorage.removeItem("unwritten");
}

/** Change some values; null removes one. The address itself follows after a pause at most. */
export function write(changes) {
  values = changed(changes);
  const wait = lastWritten + PAUSE_MILLISECONDS - performance.now();
  timer ??= setTimeout(flush, wait);
  if (wait <= 0) flush();
  else keep("unwritten", [location.hash, String(values)]);
}

/** A change that the Back button undoes. */
export function navigate(changes) {
  flush();
  values = changed(changes);
  history.pushState(null, "", link());
}

export function onNavigation(action) {
  addEventListener("popstate", () => {
    clearTimeout(timer);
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

// A reload can come before the address has caught up.
const [before, unwritten] = kept("unwritten") ?? [];
sessionStorage.removeItem("unwritten");
if (before === location.hash) {
  values = new URLSearchParams(unwritten);
  write({});
}
