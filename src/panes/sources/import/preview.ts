import type { AccountName } from "../../../../protocol/posts/sources";
import { keyOf } from "../account-key";
import type { Finding } from "./findings";

export interface Destination {
  present: readonly AccountName[];
  capacity: number;
  onlyX?: boolean;
  /** The practice net's handles are longer than X allows, so that none can be a real account's. */
  longHandles?: boolean;
}

export interface Preview {
  added: AccountName[];
  already: AccountName[];
  skipped: { line: number; text: string; why: string }[];
}

const LONGEST_X_HANDLE = 15;

/** Sorts what was read into what a list would gain, what it has, and what it cannot take. */
export function previewOf(findings: readonly Finding[], destination: Destination): Preview {
  const { present, capacity, onlyX, longHandles } = destination;
  const had = new Set(present.map(keyOf));
  const firstLines = new Map<string, number>();
  const preview: Preview = { added: [], already: [], skipped: [] };

  function objectionTo(account: AccountName): string | undefined {
    const first = firstLines.get(keyOf(account));
    if (first !== undefined) return `Also on line ${first}`;
    if (had.has(keyOf(account))) return undefined;
    if (onlyX && account.network !== "x") return "Only X accounts can be smart accounts";
    if (account.network === "x" && account.handle.length > LONGEST_X_HANDLE && !longHandles)
      return `Longer than X's ${LONGEST_X_HANDLE} characters`;
    const isFull = present.length + preview.added.length >= capacity;
    return isFull ? `The list is full at ${capacity.toLocaleString("en-US")}` : undefined;
  }

  for (const { line, text, account, skipped } of findings) {
    const why = account ? objectionTo(account) : skipped;
    if (why !== undefined) preview.skipped.push({ line, text, why });
    else if (account) {
      firstLines.set(keyOf(account), line);
      preview[had.has(keyOf(account)) ? "already" : "added"].push({ network: account.network, handle: account.handle });
    }
  }
  return preview;
}
