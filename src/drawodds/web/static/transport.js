// @ts-check
// How a request reaches drawodds serve. The static site has site/transport.js in this file's place.

import { t } from "./language.js";

/** @typedef {{ ok: boolean, data: any }} Reply */
/** @typedef {(path: string, query: string, body: string | null, signal: AbortSignal) => Promise<Reply>} Send */

/** @type {Send} */
export async function send(path, query, body, signal) {
  const post = body && { method: "POST", body, headers: { "content-type": "application/json" } };
  try {
    const response = await fetch(`${path}?${query}`, { ...post, signal });
    return { ok: response.ok, data: await response.json() };
  } catch {
    const error = t("The server does not answer. Is drawodds serve still running?");
    return { ok: false, data: { error } };
  }
}
