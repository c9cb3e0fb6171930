// Calls to the server.

import { language, t } from "./language.js";

export class Refusal extends Error {
  constructor(body) {
    super(body.cause ?? body.error);
    this.text = body.text;
    this.position = body.position;
    this.argument = body.argument;
    this.line = body.line;
  }
}

/** `labels` are the page's names for the library's arguments, which its messages then use. */
export async function request(path, body, signal, labels = {}) {
  const fields = Object.entries(labels).map(([name, label]) => [`field.${name}`, label]);
  const query = new URLSearchParams([["lang", language()], ["page", ""], ...fields]);
  let response, data;
  try {
    const post = body && {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json" },
    };
    response = await fetch(`${path}?${query}`, { ...post, signal });
    data = await response.json();
  } catch (error) {
    throw signal?.aborted ? error : new Refusal({ error: t("The server does not answer. Is drawodds serve still running?") });
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(data);
  return data;
}

/** Runs one piece of work at a time. Starting another, or leaving the view, stops the last. */
export class Latest {
  #controller = new AbortController();

  constructor(viewSignal) {
    this.viewSignal = viewSignal;
  }

  stop() {
    this.#controller.abort();
  }

  async run(work, onRefusal) {
    this.stop();
    this.#controller = new AbortController();
    const signal = AbortSignal.any([this.#controller.signal, this.viewSignal]);
    try {
      if (!signal.aborted) await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  }
}
