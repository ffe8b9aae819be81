import { Keypair } from "@solana/web3.js";
import Libsql from "libsql";
import { ZodError } from "zod";
import { type Engine, startEngine } from "../../cli/wiring/engine";
import type { Random } from "../../practice/random";
import type { World } from "../../practice/world";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { obtain } from "../../protocol/base/obtain";
import { createLog } from "../../server/base/log";
import type { Subscription, Subscriptions } from "../../server/chain/subscriptions/node-socket";
import { UntrustedWeb } from "../../server/media/untrusted-web";
import { migrate } from "../../server/store/database";
import { Vault } from "../../server/wallets/vault";
import { InProcessJito } from "../support/in-process-jito";
import { InProcessNode } from "../support/in-process-node";
import { InProcessSender } from "../support/in-process-sender";
import { scriptedSource } from "../support/scripted-source";
import type { VirtualClock } from "../support/virtual-clock";
import { DueStops } from "./due-stops";
import type { FaultyNetwork, Tally } from "./faulty-network";
import { Life } from "./life";
import { namedAddress } from "../../practice/chain/addresses";

export const SET_BACK_MS = 3_600_000;
export const USER = "trader";
const masterKey = Buffer.alloc(32, 7);
const web = new UntrustedWeb([]);
const vault = new Vault(masterKey);

// Fixed keys and ids, so that nothing in a run depends on anything but its seed.
export const wallets = [1, 2].map((number) => ({
  id: `wallet-${number}`,
  ...vault.seal(Keypair.fromSeed(Buffer.alloc(32, number)).secretKey),
}));

export const PAPER_WALLET = {
  id: "wallet-paper",
  address: namedAddress("paper"),
  sealed_key: "",
  paper_lamports: "4000000000",
};

// Migrating is slow, and libsql frees a closed database only when it is collected. Runs share one, and empty it.
const file = new Libsql(":memory:");
let migrated = false;
// So is preparing a statement, which every start of the server would do again.
const prepare = file.prepare.bind(file);
const prepared = new Map<string, Libsql.Statement>();
file.prepare = (text) => obtain(prepared, text, () => prepare(text));

/** As the real socket does. */
function dropsMalformed(subscription: Subscription): Subscription {
  function onResult(result: unknown) {
    try {
      subscription.onResult(result);
    } catch (error) {
      if (!(error instanceof ZodError)) throw error;
    }
  }
  return { ...subscription, onResult };
}

/** The real engine, restarted from its database whenever it is killed. */
export class MortalServer {
  engine: Engine | undefined;
  life!: Life;
  errors: string[] = [];
  readonly dueStops = new DueStops();
  /** What a lookup at the post source finds gone. */
  readonly deletedPosts = new Set<string>();
  onBoot: (engine: Engine) => unknown = () => {};
  /** Only this machine's date is wrong, and not the chain's. */
  isSetBack = false;
  private readonly machineClock: Clock = {
    now: () => this.parts.clock.now() - (this.isSetBack ? SET_BACK_MS : 0),
    monotonic: () => this.parts.clock.monotonic(),
    after: (delayMs, task) => this.parts.clock.after(delayMs, task),
    jitter: () => this.parts.clock.jitter(),
  };
  private sender: InProcessSender | undefined;

  constructor(
    private parts: { world: World; clock: VirtualClock; random: Random; network: FaultyNetwork; tally: Tally },
  ) {}

  /** A refusal is an answer. Any other error breaks the run. */
  ask(work: (engine: Engine) => Promise<unknown>) {
    const { engine, errors } = this;
    if (engine) work(engine).catch((error) => error instanceof Refusal || errors.push(String(error.stack)));
  }

  async install(withPaper: boolean, withTightExits: boolean) {
    const { db } = new Life(file, this.parts.clock, () => {});
    if (!migrated) await migrate(db);
    migrated = true;
    file.exec("pragma foreign_keys = off");
    for (const { name } of await db.introspection.getTables()) file.exec(`delete from ${name}`);
    file.exec("pragma foreign_keys = on");
    const created_at = new Date(this.parts.clock.now()).toISOString();
    const { world, clock, random } = this.parts;
    if (random.chance(0.3)) this.sender = new InProcessSender().serve(world.chain, clock);
    const exitPreferences = { mevProtection: random.chance(0.15), ...(withTightExits && { slippagePercentage: 1 }) };
    const settings = JSON.stringify({ tradingPreferences: { slippagePercentage: 10 }, exitPreferences });
    await db
      .insertInto("users")
      .values({ id: USER, identity: "practice", username: "", settings, created_at, primary_wallet_id: wallets[0]!.id })
      .execute();
    for (const { id, address, sealed } of wallets) {
      await db
        .insertInto("wallets")
        .values({ id, user_id: USER, name: id, address, sealed_key: sealed, created_at })
        .execute();
    }
    const paper = { ...PAPER_WALLET, user_id: USER, name: PAPER_WALLET.id, created_at };
    if (withPaper) await db.insertInto("wallets").values(paper).execute();
  }

  async boot(stepsLeft = Infinity) {
    const { world, clock, random, network, tally } = this.parts;
    const node = new InProcessNode(world.chain, clock);
    network.attach(node);
    const life = new Life(file, this.machineClock, () => {
      tally("crash");
      node.close();
      this.engine = undefined;
      const downMs = random.chance(0.1) ? 8_000 : random.whole(100, 1_500);
      clock.after(
        downMs,
        () => void this.boot(!network.healed && random.chance(0.15) ? random.whole(0, 80) : Infinity),
      );
    });
    life.stepsLeft = stepsLeft;
    this.life = life;
    const jito = new InProcessJito(world.chain, clock);
    const { sender } = this;
    const unlessRefused = (what: string, send: () => Promise<void>) =>
      !network.healed && network.happens(0.3, what) ? Promise.reject(new Refusal("service.unavailable", what)) : send();
    const subscriptions: Subscriptions = {
      subscribe: (subscription) => (life.dead ? () => {} : node.subscribe(dropsMalformed(subscription))),
      restart: () => node.restart(),
    };
    const engine = await startEngine({
      mode: "practice",
      env: {},
      masterKey,
      db: life.db,
      transports: [(method, params) => life.step(() => node.transport(method, params))],
      jitoTransport: {
        send: (wire, bundleOnly) => life.step(() => unlessRefused("Jito's 429", () => jito.send(wire, bundleOnly))),
        tipFloor: () => jito.tipFloor(),
      },
      senderTransport: sender && {
        tipAccounts: sender.tipAccounts,
        tip: sender.tip,
        send: (wire) => life.step(() => unlessRefused("refusal by the sender", () => sender.send(wire))),
        ping: () => sender.ping(),
      },
      subscriptions,
      marketSubscriptions: subscriptions,
      postSources: [scriptedSource(life.clock, this.deletedPosts)],
      web,
      clock: life.clock,
      log: createLog("error", { write: (line) => void this.errors.push(line) }),
    });
    if (life.dead) return;
    this.engine = engine;
    this.onBoot(engine);
    this.dueStops.follow(engine, { ...life.clock, now: () => clock.now() }, tally);
  }
}
