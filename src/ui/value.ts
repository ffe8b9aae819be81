import { observablePrimitive } from "@legendapp/state";

/** An observable that is replaced whole. Legend builds no tree of proxies under it, which keeps ticks cheap. */
export interface Value<Content> {
  get(): Content;
  /** Reads without listening. */
  peek(): Content;
  set(content: Content): void;
  onChange(listener: (content: Content) => void): () => void;
}

export function value<Content>(initial: Content): Value<Content> {
  let current = initial;
  const version$ = observablePrimitive(0);
  return {
    get: () => (version$.get(), current),
    peek: () => current,
    set(content) {
      if (Object.is(content, current)) return;
      current = content;
      version$.set(version$.peek() + 1);
    },
    onChange: (listener) => version$.onChange(() => listener(current)),
  };
}
