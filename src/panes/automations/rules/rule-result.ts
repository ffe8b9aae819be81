import { sum } from "../../../../protocol/solana/money";
import type { JournalSummary } from "../../../../protocol/trading/journal";
import type { Position } from "../../../../protocol/trading/position";

/** A rule's closed trips and the open positions that it began, in lamports after fees. Null while any part is unknown. */
export function resultOf(
  ruleId: string,
  groups: readonly Pick<JournalSummary["groups"][number], "key" | "totalLamports">[] | undefined,
  positions: readonly Pick<Position, "ruleId" | "realisedLamports" | "unrealisedLamports">[] | undefined,
): { lamports: string; open: number } | null {
  if (!groups || !positions) return null;
  const open = positions.filter((position) => position.ruleId === ruleId);
  const parts = [
    groups.find(({ key }) => key === ruleId)?.totalLamports ?? "0",
    ...open.flatMap(({ realisedLamports, unrealisedLamports }) => [realisedLamports, unrealisedLamports]),
  ];
  return parts.every((part) => part !== null) ? { lamports: String(sum(parts.map(BigInt))), open: open.length } : null;
}
