import { SOL_DECIMALS } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";
import { csvOf, decimalCell, textCell } from "../shared/csv";
import { walletChangeOf } from "./costs";

const unitIn = ({ side, decimals }: Order): number | null => (side === "buy" ? SOL_DECIMALS : decimals);
const unitOut = ({ side, decimals }: Order): number | null => (side === "buy" ? decimals : SOL_DECIMALS);

const COLUMNS: Record<string, (order: Order & { walletName: string }) => string | null> = {
  created_at: (order) => order.createdAt,
  status: (order) => order.status,
  side: (order) => order.side,
  symbol: (order) => textCell(order.symbol),
  mint: (order) => order.mint,
  wallet: (order) => textCell(order.walletName),
  origin: (order) => order.origin,
  venue: (order) => order.venue,
  tokens: ({ fill, decimals }) => decimalCell(fill?.tokensRaw, decimals),
  swap_sol: ({ fill }) => decimalCell(fill?.swapLamports),
  venue_fee_sol: ({ fill }) => decimalCell(fill?.venueFeeLamports),
  network_fee_sol: ({ fill }) => decimalCell(fill?.networkFeeLamports),
  tip_sol: ({ fill }) => decimalCell(fill?.tipLamports),
  platform_fee_sol: ({ fill }) => decimalCell(fill?.platformFeeLamports),
  cashback_sol: ({ fill }) => decimalCell(fill?.cashbackLamports),
  other_costs_sol: ({ fill }) => decimalCell(fill?.otherCostLamports),
  rent_sol: ({ fill }) => decimalCell(fill?.rentLamports),
  wallet_change_sol: ({ fill, side }) => decimalCell(fill && walletChangeOf(side, fill)),
  realised_sol: ({ fill }) => decimalCell(fill?.realisedLamports),
  amount_in: (order) => decimalCell(order.amountIn, unitIn(order)),
  expected_out: (order) => decimalCell(order.expectedOut, unitOut(order)),
  min_out: (order) => decimalCell(order.minOut, unitOut(order)),
  reason: (order) => textCell(order.reason),
  error: (order) => textCell(order.error),
  pressed_at: (order) => order.pressedAt,
  received_at: (order) => order.receivedAt,
  settled_at: (order) => order.settledAt,
  slot: ({ fill }) => fill && String(fill.slot),
  signature: (order) => order.signature,
  trade_id: (order) => textCell(order.tradeId),
  wallet_id: (order) => textCell(order.walletId),
  market_cap_usd: (order) => order.marketCapUsd?.toFixed(2) ?? null,
  post_id: (order) => textCell(order.postId),
  post_author: (order) => textCell(order.postAuthor),
  preset: (order) => order.preset?.toString() ?? null,
  paper: (order) => String(order.paper),
};

export function ordersCsv(orders: readonly Order[], walletNameOf: (order: Order) => string): string {
  const named = orders.map((order) => ({ ...order, walletName: walletNameOf(order) }));
  return csvOf(COLUMNS, named);
}
