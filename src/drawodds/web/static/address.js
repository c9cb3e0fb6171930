// @ts-check
// The address mirrors the open view's work, so that it can be shared. It is never where the work is
// kept: of an entry that the page wrote itself, only the view is read.

// Safari refuses more than 100 changes of the address in half a minute.
const PAUSE_MILLISECONDS = 400;
const OURS = "drawodds";

let values = new URLSearchParams();
let timer = 0;
let lastWritten = -Infinity;
// Chromium drops an entry's state if the address changes while a reload is under way.
let isReload = performance
  .getEntriesByType("navigation")
  .some((entry) => "type" in entry && entry.type === "reload");

/** @returns {{ values: URLSearchParams, isLink: boolean }} `isLink` if it came from outside */
export function arrive() {
  clearTimeout(timer);
  const isLink = history.state !== OURS && !isReload;
  [timer, lastWritten, isReload] = [0, -Infinity, false];
  return { values: new URLSearchParams(location.hash.slice(1)), isLink };
}

/** @param {Record<string, unknown>} changes null leaves a value out */
export function link(changes = {}) {
  const next = new URLSearchParams(values);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) next.delete(name);
    else next.set(name, String(value));
  }
  return new URL(`#${next}`, location.href).href;
}

function flush() {
  clearTimeout(timer);
  [timer, lastWritten] = [0, performance.now()];
  history.replaceState(OURS, "", link());
}

/** @param {Record<string, string>} all The address follows after a pause at most. */
export function mirror(all) {
  values = new URLSearchParams(all);
  const wait = lastWritten + PAUSE_MILLISECONDS - performance.now();
  if (wait <= 0) flush();
  else timer ||= setTimeout(flush, wait);
}

/** @param {string} view Back returns to the one before. */
export function navigate(view) {
  if (timer) flush();
  history.pushState(OURS, "", `#${new URLSearchParams({ view })}`);
}
