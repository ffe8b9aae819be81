import { queryOptions, type UseQueryOptions } from "@tanstack/react-query";
import type { DocumentName } from "../../protocol/accounts/documents";
import { api } from "./api";
import { queryClient } from "./queries";

/** The stored text as it is, so that a reader can tell a damaged document from a missing one. */
export function documentQuery(name: DocumentName): UseQueryOptions<string | null> {
  return queryOptions({
    queryKey: ["documents", name] as readonly unknown[],
    queryFn: async () =>
      (await api<{ text: string | null }>(`/documents/${name}`, { failure: `Failed to fetch your ${name}` })).text,
  });
}

let lastSave: Promise<unknown> = Promise.resolve();

/** Saves go one at a time, so the last one made is the one that stands. */
export function saveDocument(name: DocumentName, content: unknown): Promise<void> {
  const text = JSON.stringify(content);
  const save = lastSave.then(async () => {
    await api(`/documents/${name}`, { method: "PUT", body: { text }, failure: `Failed to save your ${name}` });
    queryClient.setQueryData(["documents", name], text);
  });
  lastSave = save.catch(() => undefined);
  return save;
}
