import { queryOptions, type UseQueryOptions } from "@tanstack/react-query";
import type { DocumentName } from "../../../protocol/accounts/documents";
import { api } from "../api";
import { ApiError } from "../http";
import { queryClient } from "../queries";

const MOST_TRIES = 5;

async function fetchText(name: DocumentName): Promise<string | null> {
  return (await api<{ text: string | null }>(`/documents/${name}`, { failure: `Failed to fetch your ${name}` })).text;
}

/** The stored text as it is, so that a reader can tell a damaged document from a missing one. */
export function documentQuery(name: DocumentName): UseQueryOptions<string | null> {
  return queryOptions({ queryKey: ["documents", name] as readonly unknown[], queryFn: () => fetchText(name) });
}

/** Gives the new content from the stored text. It may be called again, and may throw to refuse. */
type Change = (stored: string | null) => unknown;

async function apply(name: DocumentName, change: Change): Promise<string> {
  const { queryKey } = documentQuery(name);
  let stored = queryClient.getQueryData<string | null>(queryKey);
  for (let tries = 1; ; tries++) {
    const replaces = stored === undefined ? await fetchText(name) : stored;
    const text = JSON.stringify(change(replaces));
    try {
      await api(`/documents/${name}`, {
        method: "PUT",
        body: { text, replaces },
        failure: `Failed to save your ${name}`,
      });
      queryClient.setQueryData(queryKey, text);
      return text;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "document.changed" || tries === MOST_TRIES) throw error;
      stored = undefined;
    }
  }
}

let lastSave: Promise<unknown> = Promise.resolve();

/**
 * Makes one change to a document, and gives the text that was stored. If another browser has saved meanwhile, the change
 * is made again on top of that save. Changes go one at a time.
 */
export function changeDocument(name: DocumentName, change: Change): Promise<string> {
  const save = lastSave.then(() => apply(name, change));
  lastSave = save.catch(() => undefined);
  return save;
}
