import { plain } from "../../../protocol/base/plain-text";
import type { Mode } from "../../../protocol/instance/instance";
import type { InboxEntry } from "../../../protocol/notifications/inbox";

const MOST_CHARACTERS = 1_000;

/** Telegram makes a link of anything that looks like an address, a handle or a command, even in plain text. */
function unlinked(text: string): string {
  return text
    .replace(/(?<=[\p{L}\p{N}])[.。](?=\p{L})/gu, "[.]")
    .replace(/:\/\//g, "[:]//")
    .replace(/(?<!\w)([@/])(?=\w)/g, "[$1]");
}

export function alertText({ title, body, mint }: Pick<InboxEntry, "title" | "body" | "mint">, mode: Mode): string {
  const lines = [mode === "practice" ? `Practice (simulated): ${title}` : title, body, mint ?? ""];
  const text = lines.flatMap((line) => unlinked(plain(line)).trim() || []).join("\n");
  return Array.from(text).slice(0, MOST_CHARACTERS).join("");
}
