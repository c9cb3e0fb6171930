// Calls to the library.

import { language } from "./language.js";
import { send } from "./transport.js";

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
  const { ok, data } = await send(path, `${query}`, body && JSON.stringify(body), signal);
  signal?.throwIfAborted();
  if (!ok) throw new Refusal(data);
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
