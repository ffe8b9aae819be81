import type { Settings } from "../../../protocol/accounts/settings";
import { type Cancel, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { lamports, percentToBps } from "../../../protocol/solana/money";
import { z } from "zod";
import type { ApiKeys } from "../../accounts/api-keys";
import type { UserSettings } from "../../accounts/user-settings";
import { type LandingChoice, manualLanding } from "../../execution/landing";
import { traitsOf } from "../../market/risk/mint-traits";
import { NO_ORDERS } from "../decision";
import type { Strategies } from "../exits/strategies";
import type { Automation, Swap } from "../kind";
import type { Mirrors } from "../mirrors/mirrors";
import { Runner, type RunnerParts } from "../runner";
import { type BuyFacts, type BuyState, decideBuy } from "./decide-buy";
import type { MatchLog } from "./match-log";
import type { Occasion } from "./occasions";
import type { ArmedRule, Bindings } from "./rule-state";

export interface RuleBuyerParts {
  settings: UserSettings;
  strategies: Strategies;
  apiKeys: Pick<ApiKeys, "capsOf">;
  buyStaleMs: number;
}

interface Buy extends Automation<BuyState> {
  rule: ArmedRule;
  occasion: Occasion;
}

const NOTHING = {};

export function landingOf(
  {
    preferences,
    maxAutoPriorityFeeSol,
    maxAutoBribeSol,
  }: Pick<Bindings, "preferences" | "maxAutoPriorityFeeSol" | "maxAutoBribeSol">,
  settings: Settings,
): LandingChoice {
  return manualLanding(preferences, {
    ...settings,
    limits: { ...settings.limits, maxAutoPriorityFeeSol, maxAutoBribeSol },
  });
}

/** Carries out rules' buys on the automation runner, through the same checks as any other order. */
export class RuleBuyer {
  readonly runner: Runner<BuyState, BuyFacts, never, "buy">;
  private readonly buys = new Map<string, Buy>();

  constructor(
    private readonly parts: RuleBuyerParts,
    runnerParts: RunnerParts,
    private readonly log: MatchLog,
    private readonly mirrors: Mirrors,
  ) {
    const { prices, clock } = runnerParts;
    this.runner = new Runner<BuyState, BuyFacts, never, "buy">(
      {
        name: "a rule's buy",
        decide: decideBuy,
        observe: ({ id, mint }) => {
          const coin = prices.peek(mint);
          const isArmed = this.buys.get(id)?.rule.row.status === "armed";
          return { isArmed, traits: coin ? traitsOf(coin.mint) : null, nowMs: clock.monotonic() };
        },
        toSwap: ({ id }) => this.toSwap(this.buys.get(id)),
        planSchema: z.unknown(),
        warningOf: ({ id }) => ({ id, title: "A rule could not buy" }),
        // A buy that a restart interrupts is stale by then, so it is not kept.
        storage: { storedPart: () => NOTHING, write: () => Promise.resolve() },
      },
      runnerParts,
    );
  }

  start(): Cancel {
    return together(
      this.runner.start(),
      this.runner.changed.listen(({ id, state }) => state.ended && this.finish(id)),
    );
  }

  /** `dueAtMs` is when the buy became due, on the monotonic clock. */
  buy(rule: ArmedRule, occasion: Occasion, mint: Address, dueAtMs: number): void {
    const { user_id: userId, id: ruleId, wallet_id: walletId } = rule.row;
    const state = { ...NO_ORDERS, staleAtMs: dueAtMs + this.parts.buyStaleMs };
    const buy = { id: `rule:${userId}:${ruleId}:${mint}`, userId, walletId, mint, state, rule, occasion };
    rule.buys.set(mint, { status: "sending", postId: occasion.post?.id_str ?? null, spent: 0n });
    this.buys.set(buy.id, buy);
    this.runner.add(buy);
    this.runner.tick(buy);
  }

  private finish(id: string): void {
    const buy = this.buys.get(id);
    if (!buy) return;
    const { rule, occasion, mint, state } = buy;
    this.buys.delete(id);
    this.runner.remove(buy);
    if (state.skipped === undefined) return;
    rule.buys.delete(mint);
    this.log.skip(rule, occasion, mint, state.skipped);
  }

  private async toSwap(buy: Buy | undefined): Promise<Swap | null> {
    if (!buy) return null;
    const { strategies, apiKeys, buyStaleMs } = this.parts;
    const { row, terms } = buy.rule;
    const { bindings } = terms;
    if (terms.mirror && bindings.followed && buy.occasion.copied) {
      const subject = { userId: row.user_id, ruleId: row.id, walletId: row.wallet_id, mint: buy.mint };
      await this.mirrors.open(subject, bindings.followed.name, buy.occasion.copied);
    }
    const settings = await this.parts.settings.of(row.user_id);
    return {
      side: "buy",
      origin: "rule",
      ruleId: row.id,
      amount: lamports(bindings.amountLamports),
      slippage: percentToBps(bindings.preferences.slippagePercentage),
      landing: landingOf(bindings, settings),
      caps: row.key_id === null ? undefined : await apiKeys.capsOf(row.key_id),
      askedAt: buy.state.staleAtMs - buyStaleMs,
      postId: buy.occasion.post?.id_str,
      preset: bindings.preset,
      automation: {
        reason: `${buy.occasion.cause}.`,
        plan: strategies.planOfBuy(settings, { preset: bindings.preset, exits: terms.buy.exits }),
      },
    };
  }
}
