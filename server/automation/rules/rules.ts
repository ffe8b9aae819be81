import { type Cancel, repeat, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { solText, sum } from "../../../protocol/solana/money";
import type { Rule, RuleDraft, RuleMatch, RulePreview, RuleRequest } from "../../../protocol/trading/rule";
import type { Caller } from "../../accounts/caller";
import type { Halts } from "../../accounts/halts";
import { attempt } from "../../base/log";
import { isoTime } from "../../store/database";
import { isPaper } from "../../wallets/wallets";
import type { AutomationKind } from "../kind";
import { type MirrorOwner, type MirrorParts, Mirrors } from "../mirrors/mirrors";
import type { RunnerParts } from "../runner";
import { bindRule, type BindingParts, WordRefusal } from "./bind-rule";
import { lastHourOf } from "./last-hour";
import { MatchLog, type MatchLogParts } from "./match-log";
import { Matcher, type MatcherParts } from "./matcher";
import { RuleBuyer, type RuleBuyerParts } from "./rule-buyer";
import { RuleKeeper, type RuleKeeperParts } from "./rule-keeper";
import { RuleList, type RuleListParts } from "./rule-list";
import { type ArmedRule, countBuys, isOpen } from "./rule-state";
import { newRule } from "./rule-store";
import { blindnessOf, nodeCostOf } from "./sight";

type Parts = BindingParts &
  MatcherParts &
  MatchLogParts &
  MirrorParts &
  RuleBuyerParts &
  RuleKeeperParts &
  RuleListParts & { halts: Halts };
type Asker = Pick<Caller, "userId" | "caps">;

const MOST_RULES = 50;
const REVIEW_MS = 1_000;

const ownerOf = ({ user_id, id }: ArmedRule["row"]): MirrorOwner => ({ userId: user_id, ruleId: id });

/** Arms, lists, pauses and ends users' rules. */
export class Rules implements AutomationKind {
  readonly runner: RuleBuyer["runner"];
  readonly matcher: Matcher;
  private readonly list: RuleList;
  private readonly log: MatchLog;
  private readonly mirrors: Mirrors;
  private readonly buyer: RuleBuyer;
  private readonly keeper: RuleKeeper;

  constructor(
    private readonly parts: Parts,
    runnerParts: RunnerParts,
  ) {
    this.mirrors = new Mirrors(parts, runnerParts, ({ userId, ruleId, mint }) => {
      const status = this.list.get(userId, ruleId)?.buys.get(mint)?.status;
      return status === "sending" || status === "pending";
    });
    this.list = new RuleList(parts, (row) => this.mirrors.of(ownerOf(row)).length > 0);
    this.log = new MatchLog(parts);
    this.buyer = new RuleBuyer(parts, runnerParts, this.log, this.mirrors);
    this.runner = this.buyer.runner;
    this.matcher = new Matcher(parts, this.list.armed, this.buyer, this.log);
    this.keeper = new RuleKeeper(parts, this.list, this.matcher);
  }

  async load(): Promise<void> {
    await this.mirrors.load();
    await this.list.load();
    // A post is matched with no wait, so its rules' settings must be in memory.
    for (const { row } of this.list.open())
      await attempt(this.parts.log, "read a user's settings", this.parts.settings.of(row.user_id));
  }

  /** A rule may have bought since the backup, and would then buy past its max. */
  async afterRestore(): Promise<void> {
    await this.mirrors.afterRestore();
    for (const rule of this.list.open())
      this.list.change(rule, { status: "ended", note: "It was ended by a restore from a backup." });
    return this.list.save();
  }

  start(): Cancel {
    const tell = (userId: string): void => this.runner.viewChanged.emit(userId);
    const stops = [
      this.keeper.changed.listen(tell),
      this.log.changed.listen(tell),
      this.mirrors.runner.viewChanged.listen(tell),
      this.keeper.start(),
      this.mirrors.start(),
      this.buyer.start(),
      this.matcher.start(),
      repeat(this.parts.clock, REVIEW_MS, () => this.keeper.review()),
      repeat(this.parts.clock, REVIEW_MS, () => this.followWallets()),
    ];
    this.followWallets();
    return together(...stops, this.log.start());
  }

  viewOf(userId: string): { rules: Rule[] } {
    const newestFirst = this.list.of(userId).toReversed();
    return {
      rules: [...newestFirst.filter(isOpen), ...newestFirst.filter((rule) => !isOpen(rule))].map((rule) =>
        this.view(rule),
      ),
    };
  }

  /** A refusal is part of the answer, with its word, since a line is previewed while it is still being typed. */
  async preview(asker: Asker, draft: RuleDraft): Promise<RulePreview> {
    const settings = await this.parts.settings.of(asker.userId);
    try {
      const { terms, wallet } = bindRule(this.parts, asker, draft, settings);
      this.requireRoom(asker, draft);
      const { description, mostLamports } = terms.bindings;
      return {
        walletId: wallet.id,
        paper: isPaper(wallet),
        description,
        mostLamports,
        blind: blindnessOf(this.parts, terms),
        nodeCost: nodeCostOf(terms),
        lastHour: lastHourOf(this.parts, this.matcher.candidates, terms, settings),
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { refusal: { ...error.body, ...(error instanceof WordRefusal && { word: error.word }) } };
    }
  }

  /** The same id and line again return the rule that they armed, whatever has become of it. */
  arm(asker: Asker, request: RuleRequest): Promise<Rule> {
    const { db, outbox, clock } = this.parts;
    const { userId, caps } = asker;
    return outbox.inTurn(`rules of ${userId}`, async () => {
      const line = request.line.trim();
      const known = await this.list.find(userId, request.id);
      if (known && known.row.line !== line)
        throw new Refusal("rule.conflict", "That id already belongs to a different rule.");
      if (known) return this.view(known);
      if (clock.monotonic() - (request.pressedAtServerClock ?? Infinity) > this.parts.buyStaleMs)
        throw new Refusal("order.stale", "The key press took too long to reach the server, so nothing was armed.");

      const { terms, wallet } = bindRule(this.parts, asker, request, await this.parts.settings.of(userId));
      const most = BigInt(terms.bindings.mostLamports);
      if (most > BigInt(request.mostLamports ?? most))
        throw new Refusal(
          "rule.conflict",
          `Your settings have changed, and the rule could now spend ${solText(most)}.`,
        );
      this.requireRoom(asker, request);
      // The old rule ends first: a crash in between must not leave both armed.
      if (request.replaces !== undefined) await this.end(asker, request.replaces, "It was edited.");
      const row = {
        user_id: userId,
        id: request.id,
        line,
        wallet_id: wallet.id,
        key_id: caps?.keyId ?? null,
        bindings: JSON.stringify(terms.bindings),
        status: "armed" as const,
        note: null,
        created_at: isoTime(clock.now()),
      };
      await db.insertInto("rules").values(row).execute();
      const rule = newRule(row, terms, clock);
      this.list.add(rule);
      this.keeper.check(rule);
      this.keeper.resume(rule);
      if (terms.bindings.followed) this.followWallets();
      this.runner.viewChanged.emit(userId);
      return this.view(rule);
    });
  }

  async setPaused(asker: Asker, id: string, paused: boolean): Promise<Rule> {
    const rule = await this.require(asker, id);
    if (!isOpen(rule)) throw new Refusal("rule.conflict", "That rule has ended.");
    if (!paused) this.requireBuying(asker);
    if (paused !== (rule.row.status === "paused")) this.keeper.setStatus(rule, paused ? "paused" : "armed");
    this.followWallets();
    await this.list.save();
    return this.view(rule);
  }

  /** A `note` means that it is being replaced, and then what it has bought is still mirrored. */
  async end(asker: Asker, id: string, note: string | null = null): Promise<Rule> {
    const rule = await this.require(asker, id);
    if (isOpen(rule)) this.keeper.setStatus(rule, "ended", note);
    if (note === null) await this.mirrors.stop(ownerOf(rule.row));
    await this.list.save();
    return this.view(rule);
  }

  async matches({ userId }: Asker, id: string): Promise<RuleMatch[]> {
    await this.require({ userId }, id);
    return this.log.of(userId, id);
  }

  private followWallets(): void {
    const copied = [...this.list.armed.all].flatMap(({ terms }) => terms.bindings.followed?.address ?? []);
    this.parts.traderFeed.want("rules", [...this.mirrors.addresses(), ...copied]);
    this.mirrors.review();
  }

  /** An API key changes only the rules that it made. */
  private async require({ userId, caps }: Asker, id: string): Promise<ArmedRule> {
    const rule = await this.list.find(userId, id);
    if (!rule) throw new Refusal("rule.unknown", "You have no rule with that id.");
    if (caps && rule.row.key_id !== caps.keyId)
      throw new Refusal("apiKey.forbidden", "An API key can change only the rules that it made.");
    return rule;
  }

  private requireBuying({ userId }: Asker): void {
    if (this.parts.halts.of(userId)) throw new Refusal("limit.halted", "Buys are halted. Resume buying to arm a rule.");
  }

  private requireRoom(asker: Asker, { replaces }: RuleDraft): void {
    this.requireBuying(asker);
    const others = this.list.of(asker.userId).filter((rule) => isOpen(rule) && rule.row.id !== replaces);
    if (others.length >= MOST_RULES)
      throw new Refusal("rule.limit", `You already have ${MOST_RULES} rules, which is the limit. End one first.`);
  }

  private view(rule: ArmedRule): Rule {
    const { row, terms, buys, skipped } = rule;
    const { trigger, bindings } = terms;
    return {
      id: row.id,
      line: row.line,
      walletId: row.wallet_id,
      paper: this.parts.wallets.isPaper(row.wallet_id),
      description: bindings.description,
      mostLamports: bindings.mostLamports,
      blind: row.status === "armed" ? blindnessOf(this.parts, terms) : null,
      status: row.status,
      note: row.note,
      max: terms.max,
      amountLamports: bindings.amountLamports,
      mints: [...buys].flatMap(([mint, { status }]) => (status === "filled" ? mint : [])),
      mirroring: this.mirrors.of(ownerOf(row)).map(({ mint }) => mint),
      buying: countBuys(buys, "sending", "pending"),
      skipped,
      spentLamports: sum([...buys.values()].map(({ spent }) => spent)).toString(),
      postId: trigger.on === "post" ? trigger.postId : null,
      createdAt: row.created_at,
      expiresAt: isoTime(Date.parse(row.created_at) + terms.seconds * 1_000),
    };
  }
}
