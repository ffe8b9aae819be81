import { useMutation } from "@tanstack/react-query";
import type { Keymap } from "./keymap";
import { saveKeymap } from "./store";

interface Saving {
  save: (keymap: Keymap) => void;
  busy: boolean;
  error: string | undefined;
}

export function useSaving(onSaved?: () => void): Saving {
  const { mutate, isPending, error } = useMutation({ mutationFn: saveKeymap });
  return {
    save: (keymap) => !isPending && mutate(keymap, { onSuccess: onSaved }),
    busy: isPending,
    error: error?.message,
  };
}
