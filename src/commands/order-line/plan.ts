import type { Position } from "../../../protocol/trading/position";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { nameOf, notLoaded } from "../../state/account";
import { plain } from "../../ui/display/format";
import { isPasted, mistakeIn } from "../../../protocol/text/pasted";
import { type Findable, type NamedCoin, searchCoins, withTicker } from "./coin-search";
import type { OrderLine } from "../../../protocol/trading/line/parse";
import { endOf, type Fault, type Word } from "../../../protocol/trading/line/words";

export const MOST_CHOICES = 30;
const NO_WALLET = "Please create a wallet or set one as primary to start trading.";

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

/** An order with nothing left to look up. */
export interface Plan {
  order: OrderLine;
  coin: NamedCoin;
  wallet: Wallet;
  position: Position | undefined;
}

export type Outcome =
  | { state: "ready"; plan: Plan }
  | { state: "waiting" }
  | { state: "asking"; fault: Fault; choices: NamedCoin[] }
  | { state: "wrong"; fault: Fault };

const wrong = (message: string, word: Word): Outcome => ({ state: "wrong", fault: { message, word } });

export function heldCoins({ coins, positions }: Known): Findable[] {
  const held = new Set(positions?.map(({ mint }) => mint));
  return coins.filter(({ coin }) => held.has(coin.mint));
}

/** Only a complete ticker that belongs to one coin selects it. Otherwise the user is asked to choose. */
function coinFor({ side }: OrderLine, word: Word, known: Known): NamedCoin | Outcome {
  if (isPasted(word.text))
    return known.pasted instanceof Error ? wrong(known.pasted.message, word) : (known.pasted ?? { state: "waiting" });
  if (side === "buy" && !known.coinsAreFresh) return { state: "waiting" };
  const coins = side === "sell" ? heldCoins(known) : known.coins;
  const [first, ...namesakes] = withTicker(coins, word.text);
  if (first && namesakes.length === 0) return first;
  const choices = first ? [first, ...namesakes].slice(0, MOST_CHOICES) : searchCoins(coins, word.text, MOST_CHOICES);
  const unknown = side === "sell" ? "You hold no such coin." : "No known coin has that name. Paste its address.";
  if (choices.length === 0) return wrong(mistakeIn(word.text) ?? unknown, word);
  const message = first ? `${namesakes.length + 1} coins are called ${plain(first.symbol)}. Which one?` : "Which coin?";
  return { state: "asking", fault: { message, word }, choices };
}

export function planOrder(line: string, order: OrderLine, known: Known): Outcome {
  if (!known.wallets) return wrong(notLoaded("wallets"), endOf(line));
  if (!known.positions && order.side === "sell") return wrong(notLoaded("positions"), endOf(line));
  const named = order.wallet && known.wallets[order.wallet.number - 1];
  if (order.wallet && !named) return wrong(`You have no wallet ${order.wallet.number}.`, order.wallet.word);
  if (known.wallets.length === 0) return wrong(NO_WALLET, endOf(line));

  const coin = order.coin ? coinFor(order, order.coin, known) : known.cursor;
  if (!coin) return wrong("Name a coin, or put the cursor on one in Tokens or Positions.", endOf(line));
  if ("state" in coin) return coin;

  const usual = named ?? (coin.mint === known.cursor?.mint ? known.cursorWallet : undefined) ?? known.wallet;
  if (!usual) return wrong(NO_WALLET, endOf(line));

  const holdings = known.positions?.filter(({ mint }) => mint === coin.mint);
  const position = holdings?.find(({ walletId }) => walletId === usual.id);
  if (order.side === "buy" || position) return { state: "ready", plan: { order, coin, wallet: usual, position } };
  const holders = known.wallets.flatMap(({ id }, at) =>
    holdings?.some(({ walletId }) => walletId === id) ? `w${at + 1}` : [],
  );
  const advice = holders.length > 0 ? ` It is in ${holders.join(" and ")}.` : "";
  return wrong(`${nameOf(usual)} holds no ${plain(coin.symbol)}.${advice}`, order.wallet?.word ?? endOf(line));
}
