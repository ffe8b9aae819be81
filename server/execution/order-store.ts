import type { CompiledQuery } from "kysely";
import { sum } from "../../protocol/solana/money";
import type { Order } from "../../protocol/trading/order";
import { inChunks } from "../base/queues";
import { type BookedFill, fillFromRow } from "../positions/position-store";
import type { Database } from "../store/database";
import { GroupCommit } from "../store/group-commit";
import type { OrdersTable } from "../store/schema";
import { BLANK_ORDER } from "./order-draft";
import { requireTransition, type StatusAfter } from "./order-status";
import { contextOf } from "../positions/trade-context";

export type StoredOrder = OrdersTable & { fill?: BookedFill };
/** An order that is signed and has no outcome yet. */
export type PendingOrder = OrdersTable & {
  wallet_id: string;
  signature: string;
  wire: string;
  last_valid_height: number;
};
export type Settlement = Pick<OrdersTable, "error" | "code" | "settled_at"> & {
  status: StatusAfter<"pending">;
  market_cap_usd?: string | null;
};

const COLUMNS = Object.keys(BLANK_ORDER) as (keyof OrdersTable)[];

export const isSwap = ({ action }: OrdersTable): boolean => action === "buy" || action === "sell";

export const isOnChain = ({ route }: OrdersTable): boolean => route !== "paper";

function toOrderFill(order: OrdersTable, fill: BookedFill): Order["fill"] {
  const paid = (amount: string): string => (order.status === "filled" ? amount : "0");
  const tipLamports = paid(order.tip_lamports);
  const platformFeeLamports = paid(order.platform_fee_lamports);
  return {
    tokensRaw: fill.tokens.toString(),
    swapLamports: fill.swap.toString(),
    venueFeeLamports: fill.venueFee.toString(),
    networkFeeLamports: fill.networkFee.toString(),
    tipLamports,
    platformFeeLamports,
    cashbackLamports: paid(order.cashback_lamports),
    otherCostLamports: (fill.otherCost - BigInt(tipLamports) - BigInt(platformFeeLamports)).toString(),
    rentLamports: fill.rent.toString(),
    realisedLamports: fill.realised.toString(),
    slot: fill.slot,
  };
}

export function toOrder({ fill, ...order }: StoredOrder): Order {
  return {
    tradeId: order.trade_id,
    status: order.status,
    signature: isOnChain(order) ? order.signature : null,
    side: order.action === "buy" ? "buy" : "sell",
    walletId: order.wallet_id,
    paper: !isOnChain(order),
    mint: order.mint,
    symbol: order.symbol,
    decimals: order.decimals,
    venue: order.venue,
    amountIn: order.amount_in,
    expectedOut: order.expected_out,
    minOut: order.min_out,
    fill: fill ? toOrderFill(order, fill) : null,
    error: order.error,
    code: order.code,
    origin: order.origin,
    reason: order.reason,
    pressedAt: order.pressed_at,
    receivedAt: order.received_at,
    createdAt: order.created_at,
    settledAt: order.settled_at,
    namesake: order.namesake,
    ...contextOf(order),
  };
}

export class OrderStore {
  /** Compiled once, since a key press waits for it. */
  private readonly insertion: CompiledQuery;
  private readonly commits: GroupCommit;

  constructor(private readonly db: Database) {
    this.commits = new GroupCommit(db);
    this.insertion = db
      .insertInto("orders")
      .values(BLANK_ORDER)
      .onConflict((conflict) => conflict.doNothing())
      .compile();
  }

  /** False if its id or its signature is taken. */
  async insert(order: OrdersTable): Promise<boolean> {
    requireTransition("received", order.status);
    const parameters = COLUMNS.map((column) => order[column]);
    const { numAffectedRows } = await this.commits.statement((db) =>
      db.executeQuery({ ...this.insertion, parameters }),
    );
    return numAffectedRows === 1n;
  }

  /** The row must still have the status that the caller saw, so an order is settled only once. */
  async settle({ user_id, trade_id, status }: PendingOrder, settlement: Settlement, db = this.db): Promise<void> {
    requireTransition(status, settlement.status);
    const { numUpdatedRows } = await db
      .updateTable("orders")
      .set({ ...settlement, wire: null })
      .where("user_id", "=", user_id)
      .where("trade_id", "=", trade_id)
      .where("status", "=", status)
      .executeTakeFirst();
    if (numUpdatedRows !== 1n) throw new Error(`Order ${trade_id} was already settled`);
  }

  async find(userId: string, tradeId: string): Promise<StoredOrder | undefined> {
    const query = this.db
      .selectFrom("orders")
      .selectAll()
      .where("user_id", "=", userId)
      .where("trade_id", "=", tradeId);
    return (await this.withFills(await query.execute()))[0];
  }

  async pending(): Promise<PendingOrder[]> {
    return (await this.db.selectFrom("orders").selectAll().where("status", "=", "pending").execute()) as PendingOrder[];
  }

  /** Buys and sales, newest first. */
  async swapsOf(userId: string, limit: number): Promise<StoredOrder[]> {
    const query = this.db
      .selectFrom("orders")
      .selectAll()
      .where("user_id", "=", userId)
      .where("action", "in", ["buy", "sell"]);
    return this.withFills(await query.orderBy("created_at", "desc").limit(limit).execute());
  }

  /** Every order that automation placed for one of these positions or resting orders. */
  async serving(subjects: string[]): Promise<OrdersTable[]> {
    const read = (chunk: string[]): Promise<OrdersTable[]> =>
      this.db.selectFrom("orders").selectAll().where("subject", "in", chunk).execute();
    return (await Promise.all(inChunks(subjects, 500).map(read))).flat();
  }

  /** Filled buys that came with exit levels, oldest first. */
  buysWithPlans(since: string): Promise<OrdersTable[]> {
    const filled = this.db.selectFrom("orders").selectAll().where("action", "=", "buy").where("status", "=", "filled");
    return filled.where("plan", "is not", null).where("settled_at", ">=", since).orderBy("settled_at").execute();
  }

  /** Whether the order's wallet has bought on its venue before. */
  async hasBoughtOn({ user_id, wallet_id, venue }: PendingOrder): Promise<boolean> {
    const ofWallet = this.db
      .selectFrom("orders")
      .select("trade_id")
      .where("user_id", "=", user_id)
      .where("wallet_id", "=", wallet_id);
    const buys = ofWallet.where("venue", "=", venue).where("action", "=", "buy").where("status", "=", "filled");
    return (await buys.orderBy("created_at", "desc").limit(1).executeTakeFirst()) !== undefined;
  }

  /** Paper and real buys are counted apart. */
  async spentByKey(keyId: string, since: string, paper: boolean): Promise<bigint> {
    const buys = this.db
      .selectFrom("orders")
      .select("amount_in")
      .where("key_id", "=", keyId)
      .where("route", paper ? "=" : "!=", "paper")
      .where("action", "=", "buy");
    const rows = await buys.where("status", "in", ["pending", "filled"]).where("created_at", ">=", since).execute();
    return sum(rows.map(({ amount_in }) => BigInt(amount_in ?? 0)));
  }

  async withFills(orders: OrdersTable[]): Promise<StoredOrder[]> {
    const signatures = orders.flatMap(({ signature }) => signature ?? []);
    if (signatures.length === 0) return orders;
    const rows = await this.db.selectFrom("fills").selectAll().where("signature", "in", signatures).execute();
    const fills = new Map(rows.map((row) => [row.signature, fillFromRow(row)]));
    return orders.map((order) => ({ ...order, fill: fills.get(order.signature) }));
  }
}
