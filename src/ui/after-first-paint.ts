import { value } from "./value";

/**
 * Keeps a module out of the first paint. The first read fetches it, and a reader that observes is told when it is there.
 * Unlike a suspended component, the reader works meanwhile, and a failed fetch does not take the page down.
 */
export function afterFirstPaint<Module>(load: () => Promise<Module>): () => Module | null {
  const module$ = value<Module | null>(null);
  let fetching: Promise<void> | undefined;
  return () => {
    fetching ??= load().then(
      (loaded) => module$.set(loaded),
      () => (fetching = undefined),
    );
    return module$.get();
  };
}
