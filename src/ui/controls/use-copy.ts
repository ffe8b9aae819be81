import { useEffect, useState } from "react";
import { toast } from "../toasts/toast";

/** Resolves to whether the clipboard took the text, and tells the user if it did not. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    toast.error("Could not copy", { description: "The browser refused. Select the text and copy it by hand." });
    return false;
  }
  return true;
}

export async function copyAddress(address: string): Promise<void> {
  if (await copyText(address)) toast.success("Address copied", { id: "copied", description: address, duration: 1_500 });
}

/** `copied` is true for `confirmMs` after a copy. `copy` resolves to whether the clipboard took the text. */
export function useCopy(confirmMs: number): { copied: boolean; copy: (text: string) => Promise<boolean> } {
  const [copiedAt, setCopiedAt] = useState<number | null>(null);
  useEffect(() => {
    if (copiedAt === null) return;
    const timer = setTimeout(() => setCopiedAt(null), confirmMs);
    return () => clearTimeout(timer);
  }, [copiedAt, confirmMs]);

  async function copy(text: string): Promise<boolean> {
    if (!(await copyText(text))) return false;
    setCopiedAt(Date.now());
    return true;
  }
  return { copied: copiedAt !== null, copy };
}
