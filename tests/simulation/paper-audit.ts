import { sum } from "../../protocol/solana/money";
import type { Ending } from "./audit";
import { PAPER_WALLET, USER } from "./mortal-server";

/** A paper order ends, keeps to its minimum and leaves no trace on the chain, and the wallet's balance adds up. */
export async function* paperAddsUp({ engine, world, orders }: Ending) {
  const { id, address, paper_lamports } = PAPER_WALLET;
  if (!engine.wallets.get(id)) return;
  const fills = await engine.db.selectFrom("fills").selectAll().where("wallet_id", "=", id).execute();
  const changes = orders.flatMap((order) => {
    const fill = fills.find(({ signature }) => signature === order.signature);
    return order.wallet_id === id ? { order, fill } : [];
  });
  for (const { order, fill } of changes) {
    const { trade_id, status, action, min_out } = order;
    if (status === "pending") yield `paper order ${trade_id} never ended`;
    if (order.route !== "paper") yield `paper order ${trade_id} is not marked as one`;
    if ((status === "filled") !== (fill?.kind === action)) yield `paper order ${trade_id} disagrees with its fill`;
    if (status === "filled" && BigInt(action === "buy" ? fill!.tokens : fill!.swap_lamports) < BigInt(min_out!))
      yield `paper order ${trade_id} filled under its minimum`;
  }
  if (fills.length !== changes.filter(({ fill }) => fill).length) yield "the paper wallet has a fill with no order";
  if (world.chain.recordsMentioning(address).length > 0) yield "the paper wallet appears on the chain";

  const spent = fills.flatMap((fill) => [
    BigInt(fill.swap_lamports) * (fill.kind === "sell" ? -1n : 1n),
    ...[fill.network_fee_lamports, fill.other_cost_lamports, fill.rent_lamports].map(BigInt),
  ]);
  const booked = BigInt(paper_lamports) - sum(spent);
  const shown = engine.portfolio.fundsOf(USER).find(({ walletId }) => walletId === id)!.balanceLamports;
  if (shown !== String(booked)) yield `the paper wallet books ${booked} lamports and shows ${shown}`;
}
