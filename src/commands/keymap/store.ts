import { QueryObserver } from "@tanstack/react-query";
import type { Cancel } from "../../../protocol/base/clock";
import { changeDocument, documentQuery } from "../../services/account/documents";
import { fetchAgain, queryClient } from "../../services/queries";
import { value } from "../../ui/value";
import { keymap$ } from "../registry";
import { DEFAULT_KEYMAP, type Keymap } from "./keymap";

type Stored = { state: "loading" | "sound" | "unreachable" } | { state: "damaged"; text: string; cause: string };

export const stored$ = value<Stored>({ state: "loading" });

/** The last text that was given to `receive`. */
let latest: string | null | undefined;

/** The code that reads a keymap is fetched only for a user who has stored one. */
async function receive(text: string | null): Promise<void> {
  latest = text;
  const read = text === null ? { value: DEFAULT_KEYMAP } : (await import("./read-keymap")).readKeymap(text);
  if (latest !== text) return;
  const { value: keymap, error } = read;
  keymap$.set(keymap ?? DEFAULT_KEYMAP);
  stored$.set(error === undefined ? { state: "sound" } : { state: "damaged", text: text ?? "", cause: error });
}

export function followKeymap(): Cancel {
  latest = undefined;
  function giveUp(): void {
    latest = undefined;
    stored$.set({ state: "unreachable" });
  }
  const observer = new QueryObserver(queryClient, { ...documentQuery("keymap"), staleTime: 0 });
  return observer.subscribe(({ data, isError }) => {
    if (data !== undefined && data !== latest) receive(data).catch(giveUp);
    else if (isError && data === undefined && stored$.peek().state === "loading") giveUp();
  });
}

export const fetchKeymapAgain = (): Promise<void> => fetchAgain(documentQuery("keymap").queryKey);

const WHY_UNKNOWN = {
  sound: undefined,
  loading: "Your keys are still loading, so nothing was traded. Press it again.",
  unreachable: "Your keys could not be fetched, so nothing was traded.",
  damaged: "Your keys could not be read, so nothing was traded.",
};

export const whyUnknown = (): string | undefined => WHY_UNKNOWN[stored$.peek().state];

/** Never writes over a keymap that could not be read. */
export async function saveKeymap(keymap: Keymap): Promise<void> {
  const { state } = stored$.peek();
  if (state === "damaged") throw new Error('Your stored keymap is damaged. Export and reset it in "Edit keys" first.');
  if (state !== "sound") throw new Error("Your keymap has not loaded, so it cannot be changed yet.");
  const base = keymap$.peek();
  const { mergeKeymap } = await import("./merge");
  await receive(await changeDocument("keymap", (text) => mergeKeymap(base, keymap, text)));
}

export async function replaceKeymap(keymap: Keymap): Promise<void> {
  await receive(await changeDocument("keymap", () => keymap));
}
