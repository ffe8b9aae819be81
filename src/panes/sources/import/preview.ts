import type { AccountName } from "../../../../protocol/posts/sources";
import { keyOf } from "../account-key";
import type { Finding } from "./findings";

export interface Destination {
  present: readonly AccountName[];
  /** Those of them that were not found. Adding one again has it looked up again. */
  notFound?: readonly AccountName[];
  capacity: number;
  onlyX?: boolean;
}

export interface Preview<Item = AccountName> {
  added: Item[];
  already: Item[];
  skipped: { line: number; text: string; why: string }[];
}

/** Sorts what was read into what a list would gain, what it has, and what it cannot take. */
export function previewOf(findings: readonly Finding[], destination: Destination): Preview {
  const { present, notFound = [], capacity, onlyX } = destination;
  const had = new Set(present.map(keyOf));
  const retried = new Set(notFound.map(keyOf));
  let size = present.length;
  const firstLines = new Map<string, number>();
  const preview: Preview = { added: [], already: [], skipped: [] };

  function objectionTo(account: AccountName): string | undefined {
    const first = firstLines.get(keyOf(account));
    if (first !== undefined) return `Also on line ${first}`;
    if (had.has(keyOf(account))) return undefined;
    if (onlyX && account.network !== "x") return "Only X accounts can be smart accounts";
    return size >= capacity ? `The list is full at ${capacity.toLocaleString("en-US")}` : undefined;
  }

  for (const { line, text, account, skipped } of findings) {
    const why = account ? objectionTo(account) : skipped;
    if (why !== undefined) preview.skipped.push({ line, text, why });
    else if (account) {
      firstLines.set(keyOf(account), line);
      if (!had.has(keyOf(account))) size++;
      const isThere = had.has(keyOf(account)) && !retried.has(keyOf(account));
      preview[isThere ? "already" : "added"].push({ network: account.network, handle: account.handle });
    }
  }
  return preview;
}
