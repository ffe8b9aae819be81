import { Signal } from "../../protocol/base/signal";
import type { Launchpad } from "../../protocol/market/coin";
import type { Address } from "../../protocol/solana/address";
import { TOKEN_PROGRAM } from "../../protocol/solana/programs";
import type { AccountSource } from "../chain/accounts";
import { associatedAccount, namedAddress } from "../chain/addresses";
import type { Chain } from "../chain/chain";
import { assemble, type Instruction } from "../chain/message";
import { launchpads } from "../programs";
import type { CoinState, PracticeLaunchpad, PumpKind } from "../programs/launchpad";
import { MAYHEM_AGENT } from "../programs/pump/sdk";
import { readTokenAccount, tokenBalance } from "../programs/token-layouts";
import type { Random } from "../random";
import { drawMascot } from "../social/drawings";
import type { Ipfs } from "../social/ipfs";
import { crowd, SOL } from "./crowd";
import { regulars } from "./regulars";

export interface CoinIdea {
  launchpad: Launchpad;
  name: string;
  symbol: string;
  /** The address of the post that the metadata cites. */
  cites?: string;
  token2022?: boolean;
  cashback?: boolean;
  decayingFee?: boolean;
  kind?: PumpKind;
  signedByAnother?: boolean;
  /** Left out, it is nearly always a newcomer. */
  creator?: Address;
}

const LAUNCHPAD_ODDS: Launchpad[] = ["pump", "pump", "pump", "pump", "pump", "pump", "bonk", "bonk", "believe", "ray"];

/** Of a hundred pump coins, about as on mainnet. Nobody has counted fee sharing there. */
const KIND_ODDS = (
  [
    ["mayhem", 36],
    ["usdc", 29],
    ["holderRewards", 20],
    ["feeSharing", 5],
    [undefined, 10],
  ] as const
).flatMap(([kind, count]) => Array.from({ length: count }, () => kind));

type CoinOptions = Omit<CoinIdea, "name" | "symbol">;

export function inventPumpKind(random: Random): CoinOptions {
  const kind = random.pick(KIND_ODDS);
  return {
    launchpad: "pump",
    kind,
    signedByAnother: random.chance(0.2),
    token2022: kind !== undefined || random.chance(0.5),
    cashback: kind !== "holderRewards" && kind !== "feeSharing" && random.chance(0.15),
  };
}

/** Where the seeded market launches its next coin, and with which options. */
export function inventKind(random: Random): CoinOptions {
  const launchpad = random.pick(LAUNCHPAD_ODDS.filter((candidate) => launchpads.has(candidate)));
  if (launchpad === "pump") return inventPumpKind(random);
  return { launchpad, token2022: random.chance(0.8), decayingFee: random.chance(0.4) };
}

export interface MadeUpCoin extends CoinIdea {
  mint: Address;
  creator: Address;
  /** Set if a wallet other than the creator's signed the launch. */
  signer?: Address;
  artSeed: number;
  /** The made-up traders who have bought it. */
  buyers: Address[];
  /** A user has traded it or a drill made it, so it is never cleared away. */
  kept: boolean;
}

const POCKET_MONEY = BigInt(SOL);
/** Some minutes, in which a server can start again and renew its subscriptions. */
const SUBSCRIBER_GRACE_SLOTS = 1_500;

const walletsOf = ({ creator, signer }: MadeUpCoin): Address[] => (signer ? [creator, signer] : [creator]);

/** The made-up coins, and the launches and trades of the made-up people. */
export class TradingFloor {
  readonly coins = new Map<Address, MadeUpCoin>();
  /** A retired coin has been traded by a user, and will stay. */
  readonly revived = new Signal<MadeUpCoin>();
  /** The coins that made-up traders have left, and the slot from which each may be cleared away. */
  private readonly retired = new Map<MadeUpCoin, number>();

  constructor(
    readonly chain: Chain,
    private readonly ipfs: Ipfs,
    private readonly random: Random,
    saved: MadeUpCoin[] = [],
  ) {
    for (const coin of saved) {
      this.coins.set(coin.mint, coin);
      this.publishMetadata(coin);
      if (!coin.kept) this.retire(coin, SUBSCRIBER_GRACE_SLOTS);
    }
    chain.produced.listen(({ external }) => {
      const touched = external.flatMap(({ transaction }) => transaction.message.accountKeys);
      for (const coin of touched.flatMap((address) => this.coins.get(address) ?? [])) this.keep(coin);
    });
  }

  launchpadOf({ launchpad }: CoinIdea): PracticeLaunchpad {
    const found = launchpads.get(launchpad);
    if (!found) throw new Error(`The practice net has no ${launchpad} launchpad`);
    return found;
  }

  state(coin: MadeUpCoin, accounts: AccountSource = this.chain): CoinState {
    return this.launchpadOf(coin).state(accounts, coin.mint);
  }

  holding({ mint }: MadeUpCoin, trader: Address): bigint {
    return tokenBalance(this.chain, associatedAccount(trader, mint, this.chain.get(mint)?.owner ?? TOKEN_PROGRAM));
  }

  /** `firstBuy` is what the signer spends in the launch's own transaction. */
  launch(idea: CoinIdea, firstBuy = 0n): MadeUpCoin {
    const { random } = this;
    const mint = random.address();
    const someone = random.chance(0.15) ? random.pick(regulars).wallet : random.address();
    const creator = this.launchpadOf(idea).creator ?? idea.creator ?? someone;
    const identity = { mint, creator, artSeed: random.whole(0, 2 ** 31) };
    const coin: MadeUpCoin = { ...idea, ...identity, buyers: [], kept: false };
    if (idea.signedByAnother) coin.signer = random.address();
    const details = { token2022: true, cashback: false, decayingFee: false, ...coin, uri: this.publishMetadata(coin) };
    const signer = coin.signer ?? coin.creator;
    const steps = this.launchpadOf(coin).launch(this.chain, details);
    if (firstBuy > 0n) {
      this.ensureFunds(signer, firstBuy);
      const { draft: launched } = this.chain.simulate(assemble(signer, steps, "", String));
      steps.push(...this.launchpadOf(coin).buy(launched, mint, signer, firstBuy));
      coin.buyers.push(signer);
    }
    if (!this.perform(signer, firstBuy, steps)) {
      throw new Error(`The launch of ${idea.symbol} failed`);
    }
    this.coins.set(coin.mint, coin);
    return coin;
  }

  buy(coin: MadeUpCoin, trader: Address, lamports: bigint): boolean {
    if (trader !== MAYHEM_AGENT && !coin.buyers.includes(trader)) coin.buyers.push(trader);
    return this.perform(trader, lamports, this.launchpadOf(coin).buy(this.chain, coin.mint, trader, lamports));
  }

  sell(coin: MadeUpCoin, trader: Address, tokens: bigint): boolean {
    if (tokens === 0n) return false;
    return this.perform(trader, 0n, this.launchpadOf(coin).sell(this.chain, coin.mint, trader, tokens));
  }

  /** Sells the whole holding, or about as much of it as a mayhem curve can pay for. */
  sellOut(coin: MadeUpCoin, trader: Address): boolean {
    let tokens = this.holding(coin, trader);
    while (tokens > 0n && !this.sell(coin, trader, tokens)) tokens = coin.kind === "mayhem" ? tokens / 2n : 0n;
    return tokens > 0n;
  }

  /** Buys whatever is left on the curve. */
  complete(coin: MadeUpCoin): void {
    for (let bite = 8; this.state(coin).stage === "curve" && bite < 100_000; bite *= 1.1) {
      this.buy(coin, this.random.pick(crowd), BigInt(Math.round(bite * SOL)));
    }
  }

  migrate(coin: MadeUpCoin): boolean {
    const payer = namedAddress("migration payer");
    return this.perform(payer, 0n, this.launchpadOf(coin).migrate(this.chain, coin.mint, payer));
  }

  keep(coin: MadeUpCoin): void {
    if (coin.kept) return;
    coin.kept = true;
    this.publishMetadata(coin);
    if (this.retired.delete(coin)) this.revived.emit(coin);
  }

  retire(coin: MadeUpCoin, keptForSlots: number): void {
    this.retired.set(coin, this.chain.slot + keptForSlots);
  }

  /**
   * Clears away the retired coins that are due. One whose price a client follows stays, since a paper position or a
   * resting order leaves no other trace on the chain.
   */
  sweep(): void {
    const { slot, subscribed } = this.chain;
    const followed = new Set([...subscribed].map(({ address }) => address));
    const due: MadeUpCoin[] = [];
    for (const [coin, dueAt] of this.retired) {
      if (dueAt > slot + SUBSCRIBER_GRACE_SLOTS) continue;
      const accounts = this.launchpadOf(coin).accountsOf(coin.mint);
      if (accounts.some((address) => followed.has(address))) this.retire(coin, SUBSCRIBER_GRACE_SLOTS);
      else if (dueAt <= slot) due.push(coin);
    }
    if (due.length > 0) this.clearAway(due);
  }

  /** Removes coins and their accounts, so that the net does not grow for ever. */
  clearAway(coins: MadeUpCoin[]): void {
    const { chain } = this;
    for (const coin of coins) {
      this.coins.delete(coin.mint);
      this.retired.delete(coin);
    }
    const stillLaunching = new Set([...this.coins.values()].flatMap(walletsOf));
    const gone = coins.flatMap((coin) => {
      const launchpad = this.launchpadOf(coin);
      // A removed wallet is funded again if it is needed later.
      const wallets = walletsOf(coin).filter((wallet) => !stillLaunching.has(wallet));
      const fees = launchpad.feeAccountsOf?.(chain, coin, wallets) ?? [];
      return [...launchpad.accountsOf(coin.mint), ...wallets, ...fees];
    });
    const mints = new Set(coins.map(({ mint }) => mint));
    for (const [address, account] of chain.accounts) {
      if (mints.has(readTokenAccount(account)?.mint ?? address)) gone.push(address);
    }
    for (const address of gone) if (chain.get(address)) chain.put(address, undefined);
  }

  /** Made-up people never run out of money. */
  ensureFunds(trader: Address, spend: bigint): void {
    const missing = spend + POCKET_MONEY - (this.chain.get(trader)?.lamports ?? 0n);
    if (missing > 0n) this.chain.fund(trader, missing);
  }

  private perform(payer: Address, spend: bigint, instructions: Instruction[]): boolean {
    this.ensureFunds(payer, spend);
    return this.chain.perform(payer, instructions).fault === null;
  }

  private publishMetadata({ name, symbol, cites, artSeed, kept: pin }: MadeUpCoin): string {
    const image = `ipfs://${this.ipfs.add(drawMascot(artSeed), { pin })}`;
    const metadata = { name, symbol, image, description: "A made-up coin on the practice net.", twitter: cites };
    return `ipfs://${this.ipfs.add({ type: "application/json", body: JSON.stringify(metadata) }, { pin })}`;
  }
}
