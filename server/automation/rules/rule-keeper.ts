import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Notice } from "../../../protocol/notifications/notice";
import type { ApiKeys } from "../../accounts/api-keys";
import type { Halts } from "../../accounts/halts";
import { attempt, type Log } from "../../base/log";
import type { Outbox } from "../../execution/outbox";
import type { WatchListSync } from "../../posts/watch-list/watch-list-sync";
import type { Wallets } from "../../wallets/wallets";
import { findAuthor } from "./bind-rule";
import type { Matcher } from "./matcher";
import { Readiness, type ReadinessParts } from "./readiness";
import type { RuleList } from "./rule-list";
import { type ArmedRule, countBuys, isOpen, mostFailuresOf } from "./rule-state";
import { noteOrder } from "./rule-store";
import { blindnessOf, type SightParts } from "./sight";

export interface RuleKeeperParts extends SightParts, ReadinessParts {
  outbox: Outbox;
  wallets: Wallets;
  halts: Halts;
  watching: WatchListSync;
  apiKeys: Pick<ApiKeys, "revoked">;
  notices: Signal<Notice>;
  clock: Clock;
  log: Log;
}

type Status = ArmedRule["row"]["status"];

/** A source that reconnects within this time is not worth a message. */
const BLIND_UNTOLD_MS = 60_000;
const TITLES: Partial<Record<Status, string>> = {
  done: "A rule has made all of its buys",
  expired: "A rule has run out of time",
  ended: "A rule has ended",
};

/** Pauses and ends rules when their buys, their time, their wallet or a panic say so, and tells their users. */
export class RuleKeeper {
  /** Carries the user's id. */
  readonly changed = new Signal<string>();
  /** When each blind rule lost its sight, on the monotonic clock. Infinity once its user has been told. */
  private readonly blindSince = new WeakMap<ArmedRule, number>();
  private readonly readiness: Readiness;

  constructor(
    private readonly parts: RuleKeeperParts,
    private readonly list: RuleList,
    private readonly matcher: Matcher,
  ) {
    this.readiness = new Readiness(parts);
  }

  start(): Cancel {
    const { outbox, wallets, halts, apiKeys, watching } = this.parts;
    const checkAll = (): void => this.list.open().forEach((rule) => this.check(rule));
    checkAll();
    return together(
      outbox.updated.listen((order) => {
        const rule = order.action === "buy" && order.rule_id !== null && this.list.get(order.user_id, order.rule_id);
        if (!rule) return;
        noteOrder(rule, order);
        this.check(rule);
        this.changed.emit(order.user_id);
      }),
      halts.changed.listen(checkAll),
      wallets.removed.listen(checkAll),
      watching.changed.listen(() => this.list.open().forEach((rule) => this.bindAuthors(rule))),
      apiKeys.revoked.listen((keyId) => {
        for (const rule of this.list.open())
          if (rule.row.key_id === keyId) this.stop(rule, "ended", "Its API key was revoked.");
      }),
    );
  }

  /** Nothing signals that a rule's time has run out. A change that could not be saved is tried again too. */
  review(): Promise<void> {
    for (const rule of this.list.open()) this.check(rule);
    for (const rule of this.list.armed.all) this.checkSight(rule);
    for (const rule of this.list.armed.all) this.checkPost(rule);
    return attempt(this.parts.log, "save rules", this.list.save());
  }

  check(rule: ArmedRule): void {
    const { wallets, halts, clock } = this.parts;
    const { row, terms, buys } = rule;
    if (!isOpen(rule)) return;
    const wallet = wallets.get(row.wallet_id);
    const failures = countBuys(buys, "failed", "expired");
    if (countBuys(buys, "filled") >= terms.max) this.stop(rule, "done", null);
    else if (!wallet) this.stop(rule, "ended", "Its wallet was deleted or reset.");
    else if (failures >= mostFailuresOf(terms)) this.stop(rule, "ended", `${failures} of its buys failed.`);
    else if (clock.monotonic() >= rule.deadlineMs) this.stop(rule, "expired", null);
    else if (row.status === "armed" && halts.of(row.user_id))
      this.setStatus(rule, "paused", "It was paused by the panic command.");
    else if (row.status === "armed") this.readiness.keepUp(terms, wallet);
  }

  setStatus(rule: ArmedRule, status: Status, note: string | null = null): void {
    this.list.change(rule, { status, note });
    void attempt(this.parts.log, "save rules", this.list.save());
    if (status === "armed") this.resume(rule);
    else this.matcher.drop((match) => match.rule === rule, `The rule was ${status} before a coin passed.`);
    this.changed.emit(rule.row.user_id);
  }

  /** A rule on one post waits for no event: its post is already there. */
  resume(rule: ArmedRule): void {
    const { trigger } = rule.terms;
    const post = trigger.on === "post" && this.list.armed.all.has(rule) && this.parts.posts.get(trigger.postId);
    if (post)
      this.matcher.open(rule, { cause: `It was linked to @${post.user.screen_name}'s post`, post, addresses: [] });
  }

  private stop(rule: ArmedRule, status: Status, note: string | null): void {
    this.setStatus(rule, status, note);
    const bought = `It bought ${countBuys(rule.buys, "filled")} of at most ${rule.terms.max}.`;
    const goesOn = rule.terms.mirror && countBuys(rule.buys, "filled") > 0 && "What it holds is still mirrored.";
    this.tell(
      rule,
      "ended",
      status === "ended" ? "warning" : "alert",
      TITLES[status] ?? "",
      [note, bought, goesOn].filter(Boolean).join(" "),
    );
  }

  /** A rule on one post has one match. Once that is over, it must not go on reading "armed". */
  private checkPost(rule: ArmedRule): void {
    const { posts } = this.parts;
    const { trigger } = rule.terms;
    if (trigger.on !== "post" || this.matcher.isWaiting(rule) || countBuys(rule.buys, "sending", "pending") > 0) return;
    if (posts.deletionOf(trigger.postId)) this.stop(rule, "ended", "Its post was deleted.");
    else if (posts.get(trigger.postId)) this.stop(rule, "ended", "It could not buy. Its matches say why.");
    else this.stop(rule, "ended", "The server no longer has its post, as after a restart.");
  }

  private checkSight(rule: ArmedRule): void {
    const { clock } = this.parts;
    const blind = blindnessOf(this.parts, rule.terms);
    const since = this.blindSince.get(rule);
    if ((blind === null) !== (since === undefined)) {
      if (blind === null) this.blindSince.delete(rule);
      else this.blindSince.set(rule, clock.monotonic());
      this.changed.emit(rule.row.user_id);
    }
    if (blind === null || since === undefined || clock.monotonic() - since < BLIND_UNTOLD_MS) return;
    this.blindSince.set(rule, Infinity);
    this.tell(rule, `blind:${new Date(clock.now()).toISOString().slice(0, 13)}`, "warning", "A rule is blind", blind);
  }

  /** An account's id may be looked up only after its rule was armed. */
  private bindAuthors(rule: ArmedRule): void {
    const { bindings } = rule.terms;
    if (bindings.authors.every(({ id }) => id !== undefined)) return;
    for (const author of bindings.authors) author.id ??= findAuthor(this.parts, author.handle)?.id;
    this.list.change(rule, { bindings: JSON.stringify(bindings) });
  }

  private tell({ row }: ArmedRule, what: string, kind: Notice["kind"], title: string, body: string): void {
    this.parts.notices.emit({
      userId: row.user_id,
      walletId: row.wallet_id,
      id: `rule:${row.id}:${what}`,
      kind,
      title,
      body: `${body} Rule: ${row.line}`,
    });
  }
}
