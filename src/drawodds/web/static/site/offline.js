// @ts-check
// The service worker, which keeps one whole build. The build puts its list of files in front.

/** @type {any} */
const worker = self;
/** @type {{ id: string, page: string, files: string[] }} */
const { id, page, files } = worker.build;
const { scope } = worker.registration;
const CACHE = `${scope} ${id}`; // other sites may share this host

/** A failed download fails the whole install, and the last build stays. */
async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ file) => {
    // Only the files at the top can change under one name.
    if (!/-[0-9a-f]{12}\b/.test(file)) return cache.add(new Request(file, { cache: "no-cache" }));
    const kept = await caches.match(file);
    return kept ? cache.put(file, kept) : cache.add(file);
  };
  await Promise.all(files.map(keep));
  await worker.skipWaiting();
}

/** An open tab goes on with its own build, so older ones stay until it has gone. */
async function dropOlderBuilds() {
  await new Promise((resolve) => setTimeout(resolve, 1000)); // for the page before this one to go
  if ((await worker.clients.matchAll()).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((n) => caches.delete(n)));
}

/** @param {Request} request */
async function kept(request) {
  const own = await caches.match(request, { cacheName: CACHE, ignoreVary: true });
  return own ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin) return; // a look-up of cards
  if (![scope, `${scope}index.html`].includes(origin + pathname))
    return event.respondWith(kept(event.request));
  event.respondWith(
    new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } }),
  );
  event.waitUntil(dropOlderBuilds());
};
