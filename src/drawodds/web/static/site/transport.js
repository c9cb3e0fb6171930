// @ts-check
// How a request reaches Python on the static site: through one of two workers.
// Only the first takes heavy requests, so the second is free for quick ones, and stays small.

import { language, t } from "../language.js";
import { showFailure, showLoading } from "./status.js";

/** @typedef {import("../transport.js").Reply} Reply */
/** @typedef {{ request: string[], signal: AbortSignal, settle: (reply: Reply) => void }} Job */
/** @typedef {{ part: string, share: number }} Loading */

const HEAVY = [
  "/api/play",
  "/api/review",
  "/api/split",
  "/api/solve",
  "/page/luck",
  "/api/simulate",
  "/api/audit",
  "/api/compare",
];
// Work that has not stopped by then is ended with its worker, which takes as long to replace.
const GRACE_MILLISECONDS = 2000;

/** @type {Python[]} */
let pythons = [];
/** @type {Job[]} */
let waiting = [];
/** @type {Job[]} after a failed download, until it is tried again */
let stalled = [];
/** A worker that breaks while it may suspend WebAssembly is followed by ones that never do. */
let workerName = "with pauses";

class Python {
  /** @type {Job | undefined} */
  job;
  /** @type {Loading | null} */
  loading = { part: "pyodide", share: 0 };
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: workerName });
  #timer = 0;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear({ failed: true });
  }

  /** @param {Job} job */
  take(job) {
    this.job = job;
    waiting = waiting.filter((other) => other !== job);
    this.#worker.postMessage(job.request);
  }

  stopIfUnwanted() {
    if (!this.job?.signal.aborted || this.loading || this.#timer) return;
    this.#worker.postMessage("stop");
    this.#timer = setTimeout(() => this.#hear({ status: 499, isSpent: true }), GRACE_MILLISECONDS);
  }

  /** @param {any} message */
  #hear({ loading = null, failed, status, data, isSpent, isTooDeep, cannotPause }) {
    if (!pythons.includes(this)) return;
    clearTimeout(this.#timer);
    [this.loading, this.#timer] = [loading, 0];
    if (failed || isSpent || cannotPause) {
      this.#worker.terminate();
      pythons = pythons.filter((other) => other !== this);
    }
    if (cannotPause) {
      workerName = "without pauses";
      if (this.job) waiting.unshift(this.job);
    }
    if (failed) workerName = "with pauses"; // so they were not the cause
    if (failed)
      stalled.push(...(this.job ? [this.job] : []), ...(pythons.length ? [] : waiting.splice(0)));
    if (status) {
      const error = isTooDeep
        ? t("the question is nested too deeply for a browser")
        : t("the worker stopped before it could answer");
      this.job?.settle({ ok: status === 200, data: data ?? { error } });
      this.job = undefined;
    }
    arrange();
    if (!loading && !failed) whenIdle();
  }
}

function arrange() {
  [waiting, stalled] = [waiting, stalled].map((jobs) => jobs.filter((job) => !job.signal.aborted));
  if (waiting.length && !pythons.length) pythons.push(new Python());
  pythons.forEach((python, place) => {
    python.stopIfUnwanted();
    const job = waiting.find(({ request: [path] }) => !place || !HEAVY.includes(path));
    if (job && !python.job && !python.loading) python.take(job);
  });
  const awaited = pythons.find(({ loading, job }, place) => loading && (job || !place));
  if (stalled.length) showFailure(tryAgain);
  else showLoading(awaited?.loading ?? null);
}

function tryAgain() {
  waiting.unshift(...stalled.splice(0));
  arrange();
}

let idleTimer = 0;

/** The second worker, and the copy for use offline, wait for a pause after the first answer. */
function whenIdle() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    if (pythons.length < 2 && !pythons[0]?.loading) pythons.push(new Python());
    if (waiting.length || pythons.some(({ job }) => job)) return;
    navigator.serviceWorker?.register("service-worker.js").catch(() => {}); // it is tried again
  }, 700);
}

/** @returns {Promise<Reply>} The page is drawn from these, before Python has started. */
async function presets() {
  try {
    const response = await fetch(new URL(`games.${language()}.json`, import.meta.url));
    return { ok: true, data: await response.json() };
  } catch {
    return { ok: false, data: { error: t("A download failed. Check your connection.") } };
  }
}

/** @type {import("../transport.js").Send} */
export function send(path, query, body, signal) {
  if (!body) return presets();
  return new Promise((settle) => {
    waiting.push({ request: [path, query, body], signal, settle });
    signal.addEventListener("abort", () => {
      settle({ ok: false, data: {} });
      arrange();
    });
    arrange();
  });
}

pythons.push(new Python());
addEventListener("online", tryAgain);
