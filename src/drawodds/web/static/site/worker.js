// @ts-check
// One Python, off the page's thread. It takes a request at a time, and fetches what that needs.

const HOME = "/home/pyodide/lib";
const MOST_BYTES = 400_000_000; // a phone would end the whole page before long
const REPORT_MILLISECONDS = 100;

/** @type {Record<string, { file: string, size: number }>} */
let parts;
/** @type {any} */
let python;
/** @type {any} */
let answer;
let isStopped = false;

// Some browsers offer to suspend WebAssembly, and then throw. Pyodide uses whatever it finds.
if (self.name === "without pauses")
  for (const name of ["Suspending", "promising"]) Reflect.deleteProperty(WebAssembly, name);
const canPause = "Suspending" in WebAssembly;

// Emscripten takes a failure to grow for a full memory, which Python sees as a MemoryError.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
  if (this.buffer.byteLength + pages * 65536 <= MOST_BYTES) return grow.call(this, pages);
  throw new RangeError("out of memory");
};

const plainFetch = fetch;
const addressOf = (/** @type {string} */ part) =>
  new URL(`../../${parts[part].file}`, import.meta.url).href;

/**
 * Reports how far the fetches of `work` are. Pyodide would wait for ever on one that fails.
 * @type {(part: string, size: number, work: () => Promise<void>) => Promise<void>}
 */
async function downloading(part, size, work) {
  let [done, reported] = [0, -Infinity];
  /** @type {Promise<void>[]} */
  const counts = [];
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    if (performance.now() < reported + REPORT_MILLISECONDS && done < size) return;
    reported = performance.now();
    postMessage({ loading: { part, share: done / size } });
  };
  count(0);
  await new Promise((resolve, reject) => {
    self.fetch = async (...request) => {
      const response = await plainFetch(...request).catch(() => Response.error());
      if (!response.ok) return new Promise(() => reject());
      const counter = new WritableStream({ write: (chunk) => count(chunk.length) });
      counts.push(response.clone().body?.pipeTo(counter).catch(reject) ?? Promise.resolve());
      return response;
    };
    work().then(resolve, reject);
  });
  await Promise.all(counts);
}

const fetchPart = async (/** @type {string} */ part) =>
  (await fetch(addressOf(part))).arrayBuffer();
const unpack = (/** @type {ArrayBuffer} */ zip) =>
  python.unpackArchive(zip, "zip", { extractDir: HOME });

/** Where WebAssembly can be suspended, Python pauses now and then to hear "stop". */
const pause = () => new Promise((resolve) => setTimeout(() => resolve(isStopped)));

async function start() {
  const listed = await (await fetch(new URL("parts.json", import.meta.url))).json();
  parts = listed.parts;
  await downloading("pyodide", parts.pyodide.size + parts.drawodds.size, async () => {
    const env = { DRAWODDS_CARDS: listed.cardFile && `${HOME}/${listed.cardFile}` };
    const folder = `${addressOf("pyodide")}/`;
    const own = fetchPart("drawodds");
    python = await (await import(`${folder}pyodide.mjs`)).loadPyodide({ indexURL: folder, env });
    unpack(await own);
  });
  python.globals.set("pause", pause);
  answer = python.runPython(`
import sys
from functools import partial
from pyodide.ffi import can_run_sync, run_sync
sys.dont_write_bytecode = True
sys.path.insert(0, "${HOME}")
from drawodds.site.browser import answer
is_stopped = lambda: can_run_sync() and run_sync(pause())
partial(answer, parts=${JSON.stringify(Object.keys(parts))}, is_stopped=is_stopped)`);
  postMessage({ loading: null });
}

/** @param {string[]} request */
async function run(request) {
  try {
    return JSON.parse(await (canPause ? answer.callPromising(...request) : answer(...request)));
  } catch (error) {
    console.error(error);
    const isTooDeep = /call stack|recursion/.test(String(error));
    return canPause && !isTooDeep
      ? { cannotPause: true }
      : { status: 503, isSpent: true, isTooDeep };
  }
}

/** @param {string[]} request */
async function serve(request) {
  const reply = await run(request);
  const part = reply.needs;
  if (!part) return postMessage(reply);
  await downloading(part, parts[part].size, async () => unpack(await fetchPart(part)));
  postMessage({ loading: null });
  return serve(request);
}

/** @param {unknown} error undefined for a download, of which the browser has told already */
function fail(error) {
  if (error) console.error(error);
  postMessage(error && canPause ? { cannotPause: true } : { failed: true });
}

addEventListener("message", ({ data }) => {
  isStopped = data === "stop";
  if (!isStopped) serve(data).catch(fail);
});
start().catch(fail);
