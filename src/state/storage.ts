type Area = "localStorage" | "sessionStorage";

/** What the browser would not take. Where storage is blocked, even naming it throws. */
const unsaved = new Map<string, string | null>();

export function readStored(key: string, area: Area = "localStorage"): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : window[area].getItem(key);
  } catch {
    return null;
  }
}

/** Null removes it. Where storage is blocked or full, the text lasts for this visit. */
export function store(key: string, text: string | null, area: Area = "localStorage"): void {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
