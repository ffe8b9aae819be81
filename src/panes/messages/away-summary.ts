import type { InboxEntry } from "../../../protocol/notifications/inbox";
import { sum } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";
import { signedSol } from "../../state/trading/amount-text";
import { counted } from "../../ui/display/format";

function summaryOfKind(orders: Order[]): string {
  const filled = orders.filter(({ status }) => status === "filled");
  const exits = filled.filter(({ origin }) => origin === "exit").length;
  const failed = orders.filter(({ status }) => status !== "filled" && status !== "pending").length;
  const realised = sum(orders.map(({ fill }) => BigInt(fill?.realisedLamports ?? 0)));
  const parts = [
    exits > 0 && `${counted(exits, "exit")} fired`,
    filled.length > exits && `${counted(filled.length - exits, "order")} filled`,
    failed > 0 && `${counted(failed, "order")} failed`,
    realised !== 0n && `${signedSol(realised)} SOL realised`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** What fired, filled and failed, in a few sentences. Empty if nothing did. */
export function awaySummary(orders: Order[], messages: InboxEntry[]): string {
  // Orders placed by hand were placed at another screen, and seen there.
  const unseen = orders.filter(({ origin }) => origin !== "manual");
  const onPaper = summaryOfKind(unseen.filter(({ paper }) => paper));
  const others = messages.filter(({ id, kind, read }) => !read && kind !== "recovery" && !id.startsWith("order:"));
  const [latest] = others;
  const sentences = [
    summaryOfKind(unseen.filter(({ paper }) => !paper)),
    onPaper && `On paper: ${onPaper}`,
    latest && `${counted(others.length, "other message")}, the latest: ${latest.title}`,
  ];
  return sentences.flatMap((sentence) => (sentence ? `${sentence}.` : [])).join(" ");
}
