import type { Replay, ReplayTrade } from "../../protocol/research/replay";
import { unrecordedText } from "../../protocol/research/unrecorded-text";
import { shortAddress } from "../../protocol/solana/address";
import { toSol } from "../../protocol/solana/money";

/** These could steer a terminal, or turn a line's figures around. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const LONGEST_NAME = 24;
const DOUBTS: Partial<Record<string, string>> = { open: "still open", unsellable: "could not be sold" };

export const printable = (line: string): string => line.replace(CONTROLS, "\uFFFD");

/** JSON by itself escapes only some control characters. */
export const toJson = (replay: Replay): string =>
  JSON.stringify(replay).replace(
    CONTROLS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
const signed = (figure: number, decimals: number): string => `${figure > 0 ? "+" : ""}${figure.toFixed(decimals)}`;
const sol = (amount: string): string => `${toSol(BigInt(amount)).toFixed(4)} SOL`;
const signedSol = (amount: string): string => `${signed(toSol(BigInt(amount)), 4)} SOL`;
const timeOf = (iso: string): string => iso.slice(0, 19).replace("T", " ");
const cut = (name: string): string => Array.from(name).slice(0, LONGEST_NAME).join("");

function rowOf(trade: ReplayTrade): string[] {
  const { postedAt, author, symbol, mint, realisedLamports, investedLamports, ending, metGap } = trade;
  return [
    timeOf(postedAt),
    `@${cut(author)}`,
    `${cut(symbol ?? "")} ${shortAddress(mint)}`.trim(),
    signedSol(realisedLamports),
    `${signed((100 * Number(realisedLamports)) / Number(investedLamports), 1)}%`,
    `${DOUBTS[ending] ?? ending}${metGap ? ", met a gap" : ""}`,
  ];
}

function table(rows: string[][], rightAligned: number[]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const padded = (cell: string, column: number): string =>
    rightAligned.includes(column) ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}

function basisLines(replay: Replay): string[] {
  const { simulated, description, delayMs, recordings, from, to, unrecordedMs, damaged } = replay;
  const span = from && to ? `, from ${timeOf(from)} to ${timeOf(to)} UTC` : "";
  return [
    ...(simulated ? ["Simulated: these are the practice net's posts and coins."] : []),
    description,
    `Each order fills ${(delayMs / 1_000).toFixed(1)} s after it is decided.`,
    `Read ${counted(recordings, "recording")}${span}.`,
    ...(unrecordedMs > 0 ? [unrecordedText(unrecordedMs)] : []),
    ...(damaged > 0 ? [`Left out ${counted(damaged, "damaged recording")}.`] : []),
  ];
}

function tradeLines({ trades }: Replay): string[] {
  if (trades.length === 0) return [];
  const has = (ending: string): boolean => trades.some((trade) => trade.ending === ending);
  return [
    ...table([["Posted (UTC)", "Author", "Coin", "Result", "", "Ending"], ...trades.map(rowOf)], [3, 4]),
    ...(has("open") ? ["A trade that is still open counts as sold at the last recorded state."] : []),
    ...(has("unsellable") ? ["Coins that could not be sold count as worth nothing."] : []),
    ...(trades.some(({ metGap }) => metGap) ? ["A trade that met a gap may have missed an exit."] : []),
  ];
}

function resultLines({ results, failedBuysLamports, skippedCount }: Replay): string[] {
  const { count, wins, medianPercent, totalLamports, feesLamports, drawdownLamports } = results;
  const failed = failedBuysLamports === "0" ? [] : [`Buys that failed cost another ${sol(failedBuysLamports)}.`];
  if (medianPercent === null) return [skippedCount > 0 ? "No trades." : "No trades: no post matched.", ...failed];
  return [
    `${counted(count, "trade")}, ${Math.round((100 * wins) / count)}% won, median ${signed(medianPercent, 1)}%.`,
    `Total ${signedSol(totalLamports)}, after ${sol(feesLamports)} of fees. Drawdown ${sol(drawdownLamports)}.`,
    ...failed,
  ];
}

function skipLines({ skippedCount, skipReasons }: Replay): string[] {
  if (skippedCount === 0) return [];
  const rows = skipReasons.map(({ count, reason }) => ["", count.toLocaleString("en-US"), reason]);
  return [`Skipped ${counted(skippedCount, "post")}:`, ...table(rows, [1])];
}

export function toText(replay: Replay): string {
  return [basisLines, tradeLines, resultLines, skipLines]
    .map((linesOf) => linesOf(replay).map(printable).join("\n"))
    .filter((section) => section !== "")
    .join("\n\n");
}
