import { fold } from "../../../protocol/text/fold";
import type { Position } from "../../../protocol/trading/position";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { nameOf, NO_WALLET, notLoaded } from "../../state/account";
import { plain } from "../../ui/display/format";
import { isPasted, mistakeIn } from "../../../protocol/text/pasted";
import { type Findable, type NamedCoin, searchCoins, withTicker } from "./coin-search";
import type { OrderLine } from "../../../protocol/trading/line/parse";
import { endOf, type Fault, type Word } from "../../../protocol/trading/line/words";

export const MOST_CHOICES = 30;

/** Everything that a line may refer to. */
export interface Known {
  /** Null until they have been read, as are the positions. */
  wallets: readonly Wallet[] | null;
  /** The primary wallet. */
  wallet: Wallet | undefined;
  cursor: NamedCoin | undefined;
  /** The wallet of the highlighted row. It trades that row's coin, and no other. */
  cursorWallet?: Wallet;
  positions: readonly Position[] | null;
  coins: readonly Findable[];
  /** Until the list is fresh, a ticker that looks unique may not be. */
  coinsAreFresh: boolean;
  /** What the address or link in the line turned out to be. */
  pasted?: NamedCoin | Error;
}

/** One wallet's part in a line. */
export interface Leg {
  wallet: Wallet;
  position: Position | undefined;
}

/** A line with nothing left to look up. */
export interface Plan {
  order: OrderLine;
  coin: NamedCoin;
  legs: [Leg, ...Leg[]];
}

export type Outcome =
  | { state: "ready"; plan: Plan }
  | { state: "waiting" }
  | { state: "asking"; fault: Fault; choices: NamedCoin[] }
  | { state: "wrong"; fault: Fault };

export type Unready = Exclude<Outcome, { state: "ready" }>;

const wrong = (message: string, word: Word): Unready => ({ state: "wrong", fault: { message, word } });

export function heldCoins({ coins, positions }: Known): Findable[] {
  const held = new Set(positions?.map(({ mint }) => mint));
  return coins.filter(({ coin }) => held.has(coin.mint));
}

/** Only a complete ticker that belongs to one coin selects it. Otherwise the user is asked to choose. */
export function coinFor({ side }: Pick<OrderLine, "side">, word: Word, known: Known): NamedCoin | Unready {
  if (isPasted(word.text))
    return known.pasted instanceof Error ? wrong(known.pasted.message, word) : (known.pasted ?? { state: "waiting" });
  if (side === "buy" && !known.coinsAreFresh) return { state: "waiting" };
  const coins = side === "buy" ? known.coins : heldCoins(known);
  const [first, ...namesakes] = withTicker(coins, word.text);
  if (first && namesakes.length === 0) return first;
  const choices = first ? [first, ...namesakes].slice(0, MOST_CHOICES) : searchCoins(coins, word.text, MOST_CHOICES);
  const unknown = side === "buy" ? "No known coin has that name. Paste its address." : "You hold no such coin.";
  if (choices.length === 0 && side === "sell" && fold(word.text) === "wallets")
    return wrong("Say how much to sell in each, such as sell 100% all wallets.", word);
  if (choices.length === 0) return wrong(mistakeIn(word.text) ?? unknown, word);
  const message = first ? `${namesakes.length + 1} coins are called ${plain(first.symbol)}. Which one?` : "Which coin?";
  return { state: "asking", fault: { message, word }, choices };
}

/** Anyone can launch a coin called P2, so the user is asked, and neither meaning is guessed. */
function whyAmbiguous({ side, mayBeCoin: word }: OrderLine, known: Known): Outcome | undefined {
  if (!word) return undefined;
  if (side === "buy" && !known.coinsAreFresh) return { state: "waiting" };
  const choices = withTicker(side === "buy" ? known.coins : heldCoins(known), word.text).slice(0, MOST_CHOICES);
  const message = `A coin is called ${word.text} too. Choose it, or name the coin that you mean.`;
  return choices.length > 0 ? { state: "asking", fault: { message, word }, choices } : undefined;
}

/** "all wallets" are those of the same kind as the wallet that the line would otherwise use, so that paper and real money never go in one line. */
function namedWallets(
  { numbers, word }: NonNullable<OrderLine["wallets"]>,
  all: readonly Wallet[],
  usual: Wallet | undefined,
): Wallet[] | Outcome {
  if (numbers === "all") return usual ? all.filter((wallet) => wallet.paper === usual.paper) : wrong(NO_WALLET, word);
  const missing = numbers.find((number) => !all[number - 1]);
  if (missing !== undefined) return wrong(`You have no wallet ${missing}.`, word);
  const named = numbers.flatMap((number) => all[number - 1] ?? []);
  return new Set(named.map(({ paper }) => paper)).size > 1
    ? wrong("One line cannot mix paper and real wallets.", word)
    : named;
}

export function planOrder(line: string, order: OrderLine, known: Known): Outcome {
  if (!known.wallets) return wrong(notLoaded("wallets"), endOf(line));
  if (!known.positions && order.side !== "buy") return wrong(notLoaded("positions"), endOf(line));
  const ambiguity = whyAmbiguous(order, known);
  if (ambiguity) return ambiguity;
  if (known.wallets.length === 0) return wrong(NO_WALLET, endOf(line));

  const coin = order.coin ? coinFor(order, order.coin, known) : known.cursor;
  if (!coin) return wrong("Name a coin, or put the cursor on one in Tokens or Positions.", endOf(line));
  if ("state" in coin) return coin;

  const usual = (coin.mint === known.cursor?.mint ? known.cursorWallet : undefined) ?? known.wallet;
  const named = order.wallets && namedWallets(order.wallets, known.wallets, usual);
  if (named && "state" in named) return named;
  const wallets = named ?? (usual ? [usual] : []);
  if (!wallets[0]) return wrong(NO_WALLET, endOf(line));

  const holdings = known.positions?.filter(({ mint }) => mint === coin.mint);
  const legs = wallets.map((wallet) => ({
    wallet,
    position: holdings?.find(({ walletId }) => walletId === wallet.id),
  }));
  const holding = legs.filter(({ position }) => position);
  const [first, ...others] = order.side !== "buy" && order.wallets?.numbers === "all" ? holding : legs;
  if (first && (order.side === "buy" || holding.length > 0))
    return { state: "ready", plan: { order, coin, legs: [first, ...others] } };

  const holders = known.wallets.flatMap(({ id }, at) =>
    holdings?.some(({ walletId }) => walletId === id) ? `w${at + 1}` : [],
  );
  const advice = holders.length > 0 ? ` It is in ${holders.join(" and ")}.` : "";
  const subject = wallets.length === 1 ? `${nameOf(wallets[0])} holds no` : "None of these wallets holds";
  return wrong(`${subject} ${plain(coin.symbol)}.${advice}`, order.wallets?.word ?? endOf(line));
}
