import { SOL_DECIMALS, toDecimalText } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";
import { plain } from "../../ui/display/format";
import { walletChangeOf } from "./costs";

/** Without it, Excel reads the file in the system's code page. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * A spreadsheet runs a cell that starts with = + - or @, even in quotes; an apostrophe in front keeps it text.
 * One that is set to split at semicolons ignores our quotes, so a cell can start after a semicolon too.
 */
function text(raw: string | null): string {
  if (!raw) return "";
  const oneLine = plain(raw).replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
  return `"${oneLine.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
}

function decimal(amount: string | bigint | null | undefined, decimals: number | null = SOL_DECIMALS): string {
  return amount === null || amount === undefined || decimals === null ? "" : toDecimalText(BigInt(amount), decimals);
}

const unitIn = ({ side, decimals }: Order): number | null => (side === "buy" ? SOL_DECIMALS : decimals);
const unitOut = ({ side, decimals }: Order): number | null => (side === "buy" ? decimals : SOL_DECIMALS);

const COLUMNS: Record<string, (order: Order, walletName: string) => string | null> = {
  created_at: (order) => order.createdAt,
  status: (order) => order.status,
  side: (order) => order.side,
  symbol: (order) => text(order.symbol),
  mint: (order) => order.mint,
  wallet: (_, walletName) => text(walletName),
  origin: (order) => order.origin,
  venue: (order) => order.venue,
  tokens: ({ fill, decimals }) => decimal(fill?.tokensRaw, decimals),
  swap_sol: ({ fill }) => decimal(fill?.swapLamports),
  venue_fee_sol: ({ fill }) => decimal(fill?.venueFeeLamports),
  network_fee_sol: ({ fill }) => decimal(fill?.networkFeeLamports),
  tip_sol: ({ fill }) => decimal(fill?.tipLamports),
  platform_fee_sol: ({ fill }) => decimal(fill?.platformFeeLamports),
  cashback_sol: ({ fill }) => decimal(fill?.cashbackLamports),
  other_costs_sol: ({ fill }) => decimal(fill?.otherCostLamports),
  rent_sol: ({ fill }) => decimal(fill?.rentLamports),
  wallet_change_sol: ({ fill, side }) => decimal(fill && walletChangeOf(side, fill)),
  realised_sol: ({ fill }) => decimal(fill?.realisedLamports),
  amount_in: (order) => decimal(order.amountIn, unitIn(order)),
  expected_out: (order) => decimal(order.expectedOut, unitOut(order)),
  min_out: (order) => decimal(order.minOut, unitOut(order)),
  reason: (order) => text(order.reason),
  error: (order) => text(order.error),
  pressed_at: (order) => order.pressedAt,
  received_at: (order) => order.receivedAt,
  settled_at: (order) => order.settledAt,
  slot: ({ fill }) => fill && String(fill.slot),
  signature: (order) => order.signature,
  trade_id: (order) => text(order.tradeId),
  wallet_id: (order) => text(order.walletId),
};

export function ordersCsv(orders: readonly Order[], walletNameOf: (order: Order) => string): string {
  const rows = orders.map((order) => Object.values(COLUMNS).map((cell) => cell(order, walletNameOf(order)) ?? ""));
  return BYTE_ORDER_MARK + [Object.keys(COLUMNS), ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}
