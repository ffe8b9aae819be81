import { type Cancel, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Notice } from "../../../protocol/notifications/notice";
import { coinLabel } from "../../../protocol/market/coin-label";
import type { Address } from "../../../protocol/solana/address";
import { NO_TOKENS, type RawTokens } from "../../../protocol/solana/money";
import type { UserSettings } from "../../accounts/user-settings";
import { attempt } from "../../base/log";
import { exitLanding } from "../../execution/landing";
import type { HeardTrade, TraderFeed } from "../../market/traders/trader-feed";
import { requirePayable } from "../../orders/partial-sale";
import type { PositionStore } from "../../positions/position-store";
import type { Database } from "../../store/database";
import { readStored } from "../../store/read-stored";
import { payablePart } from "../../venues/sale-cap";
import type { Wallets } from "../../wallets/wallets";
import { failuresIn } from "../attempts";
import { NO_ORDERS } from "../decision";
import { requireSellable } from "../exits/exit-swap";
import { exitSlippage } from "../exits/retries";
import type { Automation, Swap } from "../kind";
import { Runner, type RunnerParts } from "../runner";
import type { UnreadableRows } from "../../store/unreadable-rows";
import {
  decideMirror,
  type MirrorEvent,
  type MirrorFacts,
  type MirrorMemory,
  mirrorMemorySchema,
  mirrorPlanSchema,
  type MirrorSale,
  type MirrorState,
  newMemory,
} from "./decide-mirror";
import { readRuleHolding, type RuleHolding } from "./rule-holding";
import { SaleCheck, type SaleCheckParts } from "./sale-check";

export interface MirrorParts extends SaleCheckParts {
  db: Database;
  traderFeed: TraderFeed;
  positionStore: PositionStore;
  wallets: Wallets;
  settings: UserSettings;
  unreadable: UnreadableRows;
}

export interface MirrorOwner {
  readonly userId: string;
  readonly ruleId: string;
}
type Subject = MirrorOwner & { walletId: string; mint: Address };

interface Mirror extends Automation<MirrorState>, MirrorOwner {
  holding?: RuleHolding;
  isReading?: boolean;
  check?: SaleCheck;
}

const NAME = "a mirrored sale";

const idOf = ({ userId, ruleId, mint }: Subject): string => `mirror:${userId}:${ruleId}:${mint}`;
const keyOf = ({ userId, ruleId, mint }: Subject): Record<"user_id" | "rule_id" | "mint", string> => ({
  user_id: userId,
  rule_id: ruleId,
  mint,
});

/** Sells what mirroring rules have bought, as their wallets sell. A mirror outlives its rule's max and time. */
export class Mirrors {
  readonly runner: Runner<MirrorState, MirrorFacts, MirrorEvent, MirrorSale>;
  private readonly mirrors = new Map<string, Mirror>();
  /** Sent at the start, when there is an inbox to take them. */
  private readonly untold: Notice[] = [];

  constructor(
    private readonly parts: MirrorParts,
    private readonly runnerParts: RunnerParts,
    /** Whether the rule's buy of the coin is still on its way. */
    private readonly isBuying: (subject: Subject) => boolean,
  ) {
    this.runner = new Runner<MirrorState, MirrorFacts, MirrorEvent, MirrorSale>(
      {
        name: NAME,
        decide: decideMirror,
        observe: ({ id }) => ({ held: this.heldBy(this.mirrors.get(id)) }),
        toSwap: ({ id }, sale) => this.toSwap(this.mirrors.get(id), sale),
        planSchema: mirrorPlanSchema,
        warningOf: ({ id, mint, state }) => ({
          id: `${id}:${state.warnedOf}`,
          title: `A mirrored coin needs a look: ${coinLabel({ mint, symbol: runnerParts.prices.peek(mint)?.mint.label?.symbol ?? null })}`,
        }),
        storage: { storedPart: ({ memory }) => memory, write: (changed) => this.write(changed.map(({ id }) => id)) },
      },
      runnerParts,
    );
  }

  async load(): Promise<void> {
    const { db, unreadable } = this.parts;
    const rows = await db
      .selectFrom("mirrors")
      .innerJoin("rules", (on) => on.onRef("rules.id", "=", "rule_id").onRef("rules.user_id", "=", "mirrors.user_id"))
      .select(["mirrors.user_id as userId", "rule_id as ruleId", "wallet_id as walletId", "mint", "memory"])
      .execute();
    for (const { memory: stored, ...subject } of rows) {
      const memory = readStored(mirrorMemorySchema, stored);
      if (memory) this.add(subject, memory);
      else {
        unreadable.report(stored, this.endNotice(subject, "What it had stored could not be read."));
        await this.erase(subject);
      }
    }
    await this.runner.loadAttempts();
  }

  /** Sales may have been made since the backup, and would be made again. */
  async afterRestore(): Promise<void> {
    for (const mirror of [...this.mirrors.values()]) {
      this.untold.push({ ...this.endNotice(mirror, "The database was restored from a backup."), kind: "warning" });
      await this.close(mirror);
    }
  }

  start(): Cancel {
    const { traderFeed, log } = this.parts;
    const { notices } = this.runnerParts;
    for (const notice of this.untold.splice(0)) notices.emit(notice);
    return together(
      this.runner.start(),
      this.runner.changed.listen(({ id, state }) => {
        const mirror = state.ended && this.mirrors.get(id);
        if (mirror) void attempt(log, "remove a mirror", this.close(mirror));
      }),
      traderFeed.traded.listen((trade) => this.runner.active(trade.mint).forEach((mirror) => this.hear(mirror, trade))),
      this.runnerParts.outbox.updated.listen(({ mint }) =>
        this.runner.active(mint).forEach((one) => this.runner.markChanged(one)),
      ),
      () => this.mirrors.forEach(({ check }) => check?.cancel()),
    );
  }

  /** The wallets whose sales are waited for. */
  addresses(): Address[] {
    return [...this.mirrors.values()].map(({ state }) => state.memory.address);
  }

  of({ userId, ruleId }: MirrorOwner): Automation<MirrorState>[] {
    return [...this.mirrors.values()].filter((mirror) => mirror.userId === userId && mirror.ruleId === ruleId);
  }

  /** Called before the rule's buy is sent, so that no sale after the copied buy is lost, even in a crash. */
  async open(subject: Subject, name: string, { wallet: address, signature, slot }: HeardTrade): Promise<void> {
    const known = this.mirrors.get(idOf(subject));
    const isSame = known?.state.memory.copied.signature === signature;
    const mirror = isSame ? known : this.add(subject, newMemory({ address, name }, { signature, slot }));
    const recent = this.parts.traderFeed.recentOf(address);
    for (const trade of recent.slice(recent.findIndex((one) => one.signature === signature) + 1))
      this.hear(mirror, trade);
    if (mirror.state.memory.kept === "0")
      throw new Refusal("order.stale", `${name} sold all of it before the buy was signed.`);
    await this.runnerParts.outbox.inTurn(`save ${NAME}`, () => this.write([mirror.id]));
  }

  async stop(owner: MirrorOwner): Promise<void> {
    await Promise.all(this.of(owner).map(({ id }) => this.close(this.mirrors.get(id))));
  }

  /** Nothing signals that a buy was given up, or that a coin's mint has been read. */
  review(): void {
    for (const mirror of [...this.mirrors.values()]) {
      const mint = this.runnerParts.prices.peek(mirror.mint)?.mint;
      const report = (event: MirrorEvent): void => this.dispatch(mirror, event);
      if (mint) mirror.check ??= new SaleCheck(this.parts, mint, () => mirror.state.memory, report);
      this.runner.tick(mirror);
    }
  }

  private add(subject: Subject, memory: MirrorMemory): Mirror {
    const mirror = { ...subject, id: idOf(subject), state: { ...NO_ORDERS, memory } };
    this.forget(this.mirrors.get(mirror.id));
    this.mirrors.set(mirror.id, mirror);
    this.runner.add(mirror);
    return mirror;
  }

  private forget(mirror: Mirror | undefined): void {
    if (!mirror) return;
    mirror.check?.cancel();
    this.mirrors.delete(mirror.id);
    this.runner.remove(mirror);
  }

  private async close(mirror: Mirror | undefined): Promise<void> {
    this.forget(mirror);
    if (mirror) await this.erase(mirror);
  }

  private hear(mirror: Automation<MirrorState>, { wallet, mint, side, signature, slot, holding }: HeardTrade): void {
    if (wallet === mirror.state.memory.address && mint === mirror.mint && side === "sell" && holding)
      this.dispatch(mirror, { type: "fell", isSale: true, signature, slot, ...holding });
  }

  private dispatch(mirror: Automation<MirrorState>, event: MirrorEvent): void {
    if (this.mirrors.get(mirror.id) === mirror) this.runner.dispatch(mirror, event);
  }

  private heldBy(mirror: Mirror | undefined): RawTokens | null {
    const { db, wallets, positionStore, log } = this.parts;
    const { outbox } = this.runnerParts;
    if (!mirror || !wallets.get(mirror.walletId)) return NO_TOKENS;
    const { walletId, mint, holding } = mirror;
    if (this.isBuying(mirror) || outbox.reservedTokens(walletId, mint) > 0n) return null;
    if (holding?.fillCount === positionStore.get(walletId, mint).fillCount) return holding.tokens;
    if (mirror.isReading) return null;
    mirror.isReading = true;
    const reading = outbox.inTurn("read a rule's fills", async () => {
      mirror.holding = await readRuleHolding(db, mirror);
      this.runner.markChanged(mirror);
    });
    void attempt(log, "read a rule's fills", reading).then(() => (mirror.isReading = false));
    return null;
  }

  private async toSwap(mirror: Mirror | undefined, { tokens, kept, reason }: MirrorSale): Promise<Swap | null> {
    if (!mirror) return null;
    const settings = await this.parts.settings.of(mirror.userId);
    const coin = this.runnerParts.prices.peek(mirror.mint);
    const pool = coin?.status === "live" ? coin.pool : null;
    if (pool) requirePayable(pool, tokens);
    requireSellable(coin, pool ? payablePart(pool, tokens) : tokens);
    return {
      side: "sell",
      origin: "rule",
      ruleId: mirror.ruleId,
      size: { owed: tokens },
      slippage: exitSlippage(settings, failuresIn(mirror.state.attempts).length),
      landing: exitLanding(settings),
      automation: { reason, plan: { kept }, planIfShort: (unsold) => ({ kept, unsold }) },
    };
  }

  private async write(ids: string[]): Promise<void> {
    for (const id of ids) {
      const mirror = this.mirrors.get(id);
      if (!mirror) continue;
      const memory = JSON.stringify(mirror.state.memory);
      await this.parts.db
        .insertInto("mirrors")
        .values({ ...keyOf(mirror), memory })
        .onConflict((conflict) => conflict.columns(["user_id", "rule_id", "mint"]).doUpdateSet({ memory }))
        .execute();
    }
  }

  /** In the same queue as the runner's writes, so that none of them brings the row back. */
  private erase(subject: Subject): Promise<unknown> {
    const { db } = this.parts;
    const { outbox } = this.runnerParts;
    const row = db.deleteFrom("mirrors").where((is) => is.and(keyOf(subject)));
    return outbox.inTurn(`save ${NAME}`, () => row.execute());
  }

  private endNotice(subject: Subject, cause: string): Omit<Notice, "kind"> {
    const { userId, walletId, mint } = subject;
    const body = `${cause} The followed wallet's sales no longer sell your position.`;
    return { userId, walletId, mint, id: `${idOf(subject)}:ended`, title: "A coin is no longer mirrored", body };
  }
}
