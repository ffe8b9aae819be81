import type { Engine } from "../../cli/wiring/engine";
import type { MadeUpCoin } from "../../practice/market/trading-floor";
import { crowd } from "../../practice/market/crowd";
import type { Post } from "../../protocol/posts/post";
import { makePost } from "../support/posts";
import { PAPER_WALLET, USER, wallets } from "./mortal-server";
import type { ScenarioParts } from "./scenario";

const AUTHORS = ["ada", "bob"];
const MOST_COINS = 4;
/** An edit or a late post is skipped at once, and its entry is written a moment later. */
const SKIPPED_WITHIN_MS = 200;
/** Any other match may wait for its coin, and then for several slow replies. */
const DECIDED_WITHIN_MS = 12_000;

interface SimulatedRule {
  id: string;
  /** Empty for a rule on launches. */
  authors: string[];
  max: number;
  /** No other buy has this amount, so the audit finds a rule's orders without the engine's word for it. */
  lamports: number;
  /** The post's first id, or the launched mint, once for each match that the server outlived long enough to log. */
  mustLog: string[];
}

/** Rules, and the posts and launches that they meet. It notes their matches itself, and never reads their logs. */
export class RuleScenario {
  readonly rules: SimulatedRule[] = [];
  /** X gives each edit a new id. */
  readonly firstIds = new Map<string, string>();
  private posts: Post[] = [];

  constructor(private parts: ScenarioParts) {
    parts.server.onBoot = ({ market }) =>
      market.happened.listen(({ events }) => {
        for (const { kind, mint } of events)
          if (kind === "create") this.meet(({ authors }) => authors.length === 0, mint, DECIDED_WITHIN_MS);
      });
  }

  async begin() {
    const engine = this.parts.server.engine!;
    await this.arm(engine, AUTHORS);
    await this.arm(engine, this.parts.random.pick([[], ["ada"]]));
  }

  act() {
    const { random, server, coins } = this.parts;
    const actions = [
      () => this.publish(random.pick(coins)),
      () => this.publish(random.pick(coins)),
      () => this.publish(random.pick(coins)),
      () => coins.forEach((coin) => this.publish(coin)),
      () => this.publishLate(),
      () => this.withPost("repeated post", (post) => this.deliver(post)),
      () => this.withPost("edited post", (post) => this.edit(post)),
      () => this.withPost("deleted post", (post) => this.remove(post)),
      () => this.withPost("deleted post", (post) => this.remove(post)),
      () => this.launch(),
      () => server.ask((engine) => this.arm(engine, random.pick([[], ["bob"], AUTHORS, AUTHORS]))),
    ];
    if (random.chance(0.15)) server.life.stepsLeft = random.whole(0, random.pick([3, 12]));
    random.pick(actions)();
  }

  private arm(engine: Engine, authors: string[]) {
    const { random, withPaper } = this.parts;
    const number = this.rules.length;
    const rule = {
      id: `rule-${number}`,
      authors,
      max: random.pick([1, 2, 3]),
      lamports: 20_001_000 + number * 1_000,
      mustLog: [],
    };
    this.rules.push(rule);
    // A rule can name only an author whom the feed knows.
    engine.posts.add(authors.map((author) => this.write("gm", author)));
    const trigger = authors.length > 0 ? `${authors.map((author) => `@${author}`).join(" ")} ca` : "launch";
    const exits = authors.length > 0 ? random.pick(["", "deleted 100", "deleted 50 sl 25"]) : "";
    const line = `when ${trigger} buy ${rule.lamports / 1e9} ${exits} max ${rule.max}`;
    const walletId = random.pick(withPaper ? [...wallets, PAPER_WALLET] : wallets).id;
    return engine.rules.arm({ userId: USER }, { id: rule.id, line, walletId });
  }

  private write(text: string, author: string, more: Partial<Post> = {}) {
    const id = String(1_000 + this.firstIds.size);
    this.firstIds.set(id, more.other_ids?.[0] ?? id);
    const created_at = new Date(this.parts.clock.now()).toISOString();
    return makePost(text, { screen_name: author, id_str: `id-${author}` }, { id_str: id, created_at, ...more });
  }

  private publish({ mint }: MadeUpCoin) {
    const post = this.write(mint, this.parts.random.pick(AUTHORS));
    this.posts.push(post);
    this.deliver(post);
  }

  private publishLate() {
    const { random, coins, clock, tally } = this.parts;
    const created_at = new Date(clock.now() - 60_000).toISOString();
    tally("late post");
    this.deliver(this.write(random.pick(coins).mint, random.pick(AUTHORS), { created_at }), true);
  }

  private withPost(what: string, action: (post: Post) => unknown) {
    if (this.posts.length === 0) return;
    this.parts.tally(what);
    action(this.parts.random.pick(this.posts));
  }

  private edit({ id_str, user }: Post) {
    const { random, coins, clock } = this.parts;
    const edited_at = new Date(clock.now()).toISOString();
    this.deliver(this.write(random.pick(coins).mint, user.screen_name, { other_ids: [id_str], edited_at }));
  }

  /** The stream misses some deletions, and all of those while the server is down. */
  private remove(post: Post) {
    const { server, random } = this.parts;
    this.posts = this.posts.filter((other) => other !== post);
    server.deletedPosts.add(post.id_str);
    if (random.chance(0.7)) server.engine?.posts.remove([post.id_str]);
  }

  private launch() {
    const { world, coins, random } = this.parts;
    if (coins.length >= MOST_COINS) return;
    const coin = world.floor.launch({ launchpad: "pump", name: "Coin", symbol: `NEW${coins.length}` });
    for (const buyer of [coin.creator, ...crowd.slice(0, 2)]) world.floor.buy(coin, buyer, 3_500_000_000n);
    coins.push(coin);
    if (random.chance(0.5)) this.publish(coin);
  }

  private deliver(post: Post, missed = false) {
    const withinMs = missed || post.edited_at ? SKIPPED_WITHIN_MS : DECIDED_WITHIN_MS;
    this.meet(({ authors }) => authors.includes(post.user.screen_name), this.firstIds.get(post.id_str)!, withinMs);
    this.parts.server.engine?.posts.add([post], { missed });
  }

  private meet(concerns: (rule: SimulatedRule) => boolean, subject: string, withinMs: number) {
    const { server, clock, tally } = this.parts;
    const { engine, life } = server;
    if (!engine) return;
    const armed = engine.rules.viewOf(USER).rules.filter(({ status }) => status === "armed");
    for (const rule of this.rules.filter((one) => concerns(one) && armed.some(({ id }) => id === one.id))) {
      // A dead server's timers never fire.
      life.clock.after(withinMs, () => {
        rule.mustLog.push(subject);
        tally("match that must be logged");
      });
    }
    clock.after(SKIPPED_WITHIN_MS, () => {
      const isUnsent = engine.rules.runner.all().some(({ state }) => state.attempts.length === 0);
      if (life.dead && isUnsent) tally("crash between a match and its order");
    });
  }
}
