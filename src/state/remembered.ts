import { type Value, value } from "../ui/value";
import { readStored, store } from "./storage";

/** A value that this browser keeps between visits. Where storage is blocked or full, it lasts for this visit. */
export function remembered<Content extends string | boolean>(key: string, initial: Content): Value<Content> {
  const remembered$ = value(initial);
  try {
    const stored: unknown = JSON.parse(readStored(key) ?? "null");
    if (typeof stored === typeof initial) remembered$.set(stored as Content);
  } catch {
    // The initial value stands.
  }
  remembered$.onChange((content) => store(key, JSON.stringify(content)));
  return remembered$;
}
