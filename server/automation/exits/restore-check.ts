import { type Cancel, sleep, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { shortAddress } from "../../../protocol/solana/address";
import { lamports } from "../../../protocol/solana/money";
import { TOKEN_PROGRAMS } from "../../../protocol/solana/programs";
import type { Override } from "../../../protocol/trading/automation";
import { backOffMs } from "../../../protocol/base/back-off";
import { attempt } from "../../base/log";
import { associatedAccount } from "../../chain/encoding/addresses";
import type { Rpc } from "../../chain/rpc";
import { isRefusedForGood } from "../../execution/chain/reply-deadlines";
import { balanceOf, type Book, type Fill, NO_COSTS } from "../../positions/ledger";
import { isoTime } from "../../store/database";
import { saleValue } from "../../venues/sale-cap";
import type { Pool } from "../../venues/venue";
import type { RunnerParts } from "../runner";
import type { ExitRunner, ExitRunnerParts, PositionExits } from "./exit-runner";
import type { ExitState, SavedExits } from "./exit-state";
import { RESTORE_WARNINGS } from "./protection-view";

interface Parts
  extends
    Pick<RunnerParts, "prices" | "outbox" | "notices" | "clock" | "log">,
    Pick<ExitRunnerParts, "db" | "positionStore" | "wallets" | "execution"> {
  runner: ExitRunner;
  rpc: Rpc;
}

type Restored = NonNullable<SavedExits["restored"]>;
type History = Restored["history"] | "untraded";

const MOST_LISTED = 100;
const RETRY_MS = { first: 1_000, most: 30_000 };
/** After this many failed reads the owner is told, while the reads go on. */
const FAILURES_UNTOLD = 2;

/** Whether this choice of exits confirms those of a position whose cost was lost in a restore. */
export const takesNewCost = ({ saved }: ExitState, { source }: Override): boolean =>
  saved.restored?.history === "traded" && source !== "none";

/** Gives the tokens of unknown cost what they would sell for now, so that levels have an entry to count from. */
export function costFill({ position, lastSlot }: Book, pool: Pool, at: string): Fill | null {
  if (!position?.unknown) return null;
  const { bought, unknown } = position;
  const swap = lamports(saleValue(pool, bought + unknown) - saleValue(pool, bought));
  return { ...NO_COSTS, kind: "costSet", tokens: unknown, swap, signature: null, slot: lastSlot, at };
}

/**
 * A backup's exits were set for the tokens held then, which may have been sold and bought again at another price. So
 * after a restore each position's exits wait until its token account's history shows no transaction that we lack.
 */
export class RestoreCheck {
  /** A position that has lost its cost would otherwise be folded away among the received tokens. */
  private readonly priceHolds = new Map<PositionExits, Cancel>();
  private running = false;

  constructor(private readonly parts: Parts) {}

  suspendAll(): Promise<void> {
    const { runner, positionStore, clock } = this.parts;
    const at = isoTime(clock.now());
    for (const exits of runner.all()) {
      const { position, lastSlot: slot } = positionStore.get(exits.walletId, exits.mint);
      if (position?.bought && !exits.state.saved.restored)
        runner.dispatch(exits, { type: "restoreChecked", restored: { at, slot, history: "unread" } });
    }
    return runner.save();
  }

  start(): Cancel {
    const { runner, prices, positionStore, outbox, log } = this.parts;
    this.running = true;
    for (const exits of runner.all()) {
      const { restored } = exits.state.saved;
      if (restored) this.priceHolds.set(exits, prices.hold(exits.mint));
      if (restored?.history === "unread") void attempt(log, "check a restored position", this.check(exits, restored));
      this.checkBalance(positionStore.get(exits.walletId, exits.mint));
    }
    const release = (exits: PositionExits): void => {
      this.priceHolds.get(exits)?.();
      this.priceHolds.delete(exits);
    };
    return together(
      runner.changed.listen((exits) => exits.state.saved.restored ?? release(exits)),
      runner.removed.listen(release),
      positionStore.changed.listen((book) => this.checkBalance(book)),
      outbox.updated.listen(({ status, wallet_id, mint }) => {
        // The reconciler books no difference until this order has settled, against what may be the wrong cost.
        if (status === "pending" && wallet_id && outbox.pendingOf(wallet_id, mint).length === 1)
          this.checkBalance(positionStore.get(wallet_id, mint), { unbookedToo: true });
      }),
      () => (this.running = false),
    );
  }

  setCost(exits: PositionExits): Promise<void> {
    const { runner, clock } = this.parts;
    return this.append(exits, (book) => {
      const { pool, isPriceCurrent } = runner.factsOf(exits);
      if (pool && isPriceCurrent) return costFill(book, pool, isoTime(clock.now()));
      throw new Refusal("chain.unavailable", "The coin has no current price, so its exits have nothing to count from.");
    });
  }

  /** A balance that our fills do not explain shows a trade, even if the node's history is late or missing. */
  private checkBalance(book: Book, { unbookedToo = false } = {}): void {
    const { runner, wallets, execution, log } = this.parts;
    const exits = runner.get(book.position?.id ?? "");
    const restored = exits?.state.saved.restored;
    const wallet = wallets.get(book.walletId);
    if (!wallet || !restored || restored.history === "traded") return;
    const holding = unbookedToo ? execution.balancesOf(wallet).holding(book.mint) : undefined;
    const differs =
      holding?.proven && (holding.slot ?? 0) >= book.lastSlot && holding.amount !== balanceOf(book.position);
    if (differs || book.lastOutsideSlot > restored.slot)
      void attempt(log, "check a restored position", this.conclude(exits, "traded"));
  }

  private async check(exits: PositionExits, restored: Restored): Promise<void> {
    const { runner, clock } = this.parts;
    for (let failures = 0; ; failures++) {
      const history = await this.historySince(exits, restored.slot);
      if (!this.running || runner.get(exits.id)?.state.saved.restored !== restored) return;
      if (history !== "unread") return this.conclude(exits, history);
      if (failures === FAILURES_UNTOLD) this.tell(exits, restored);
      await sleep(clock, backOffMs(RETRY_MS, failures, clock.jitter()));
    }
  }

  private async historySince({ walletId, mint }: PositionExits, slot: number): Promise<History> {
    const { db, rpc, wallets, execution } = this.parts;
    const wallet = wallets.get(walletId);
    if (!wallet || !this.running) return "unread";
    if (!execution.balancesOf(wallet).onChain) return "untraded";
    const accounts = TOKEN_PROGRAMS.map((program) => associatedAccount(wallet.address, mint, program));
    const listed = await Promise.all(accounts.map((account) => rpc.signaturesFor(account, MOST_LISTED))).then(
      (lists) => lists.flat(),
      (error: unknown) => (isRefusedForGood(error) ? [] : null),
    );
    if (!listed) return "unread";
    const since = listed.filter((entry) => entry.slot > slot && !entry.err).map(({ signature }) => signature);
    if (since.length > 0) {
      // An order that was in flight during the backup is in it, and is booked as usual.
      const query = db.selectFrom("orders").select("signature").where("signature", "in", since);
      const ours = await query.execute().catch(() => null);
      if (!ours) return "unread";
      if (ours.length < since.length) return "traded";
    }
    // Some nodes keep little history, so a list proves nothing unless it reaches back to the backup.
    return listed.some((entry) => entry.slot <= slot) ? "untraded" : "unreadable";
  }

  private async conclude(exits: PositionExits, history: History): Promise<void> {
    const { runner, clock } = this.parts;
    // The backup's cost is that of other tokens. Selling these against it would book a gain or loss that never was.
    if (history === "traded") {
      const unsigned = { ...NO_COSTS, signature: null, at: isoTime(clock.now()) };
      await this.append(exits, ({ position, lastSlot: slot }) =>
        position?.bought && exits.state.saved.restored
          ? { ...unsigned, kind: "costLost", tokens: position.bought, slot }
          : null,
      );
    }
    const before = runner.get(exits.id)?.state.saved.restored;
    if (!before || before.history === "traded") return;
    const restored = history === "untraded" ? undefined : { ...before, history };
    runner.dispatch(exits, { type: "restoreChecked", restored });
    runner.markChanged(exits);
    if (restored) this.tell(exits, restored);
  }

  private append({ id, walletId, mint }: PositionExits, fillFor: (book: Book) => Fill | null): Promise<void> {
    const { outbox, positionStore } = this.parts;
    return outbox.inTurn(walletId, async () => {
      const book = positionStore.get(walletId, mint);
      const fill = book.position?.id === id && fillFor(book);
      if (fill) await positionStore.append(walletId, mint, fill);
    });
  }

  private tell({ id, userId, mint }: PositionExits, { at, history }: Restored): void {
    const { notices, prices } = this.parts;
    const title = `Exits are off after a restore: ${prices.peek(mint)?.mint.label?.symbol || shortAddress(mint)}`;
    const body = RESTORE_WARNINGS[history];
    notices.emit({ userId, id: `restored:${id}:${at}:${history}`, kind: "warning", title, body, mint });
  }
}
