import { LRUCache } from "lru-cache";
import { type Cancel, together } from "../../../protocol/base/clock";
import { coinLabel } from "../../../protocol/market/coin-label";
import { type Address, shortAddress } from "../../../protocol/solana/address";
import type { Basics } from "../../base/basics";
import { MINUTE_MS } from "../../base/durations";
import { attempt } from "../../base/log";
import type { Rpc } from "../../chain/rpc";
import { loadMint } from "../../chain/tokens";
import { isoTime } from "../../store/database";
import type { CoinStore } from "../coins/coin-store";
import { quoteAssetOf } from "../coins/quote-assets";
import type { FollowedWallets } from "./followed-wallets";
import { FLOODING, type HeardTrade, type TraderFeed } from "./trader-feed";
import { shareText } from "./wallet-trades";

interface Parts extends Pick<Basics, "notices" | "changes" | "clock" | "log"> {
  traderFeed: TraderFeed;
  followedWallets: FollowedWallets;
  coins: CoinStore;
  spareRpc: Rpc;
}

/** In this time a wallet alerts at most so often, and once for each coin and side. */
const QUIET = { minutes: 10, mostAlerts: 5 };

function tradeText({ side, traderQuote, quoteMint, holding }: HeardTrade): string {
  const { symbol, unit } = quoteAssetOf(quoteMint, null);
  const amount = `${(Number(traderQuote) / unit).toLocaleString("en-US", { maximumSignificantDigits: 4 })} ${symbol}`;
  return side === "sell" && holding
    ? `It sold ${shareText(holding)} of its holding for ${amount}.`
    : `It paid ${amount}.`;
}

/** Tells users of their followed wallets' trades, and of a wallet that has been cut off. */
export class FollowedAlerts {
  /** By user and wallet. `since` is on the monotonic clock. */
  private readonly told = new LRUCache<string, { since: number; trades: Set<string> }>({ max: 10_000 });

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { traderFeed, log } = this.parts;
    return together(
      traderFeed.traded.listen((trade) => void attempt(log, "tell of a followed wallet's trade", this.alert(trade))),
      traderFeed.sightChanged.listen((address) => this.tellOfSight(address)),
    );
  }

  private async alert(trade: HeardTrade): Promise<void> {
    const { followedWallets, notices } = this.parts;
    const { wallet, mint, side, signature } = trade;
    const due = followedWallets.followersOf(wallet).flatMap(({ userId, name, alerts }) => {
      const left = alerts ? this.takeTurn(userId, trade) : null;
      return left === null ? [] : { userId, name, left };
    });
    if (due.length === 0) return;
    const coin = coinLabel({ mint, symbol: await this.symbolOf(mint) });
    for (const { userId, name, left } of due) {
      const title = `${name || shortAddress(wallet)} ${side === "buy" ? "bought" : "sold"} ${coin}`;
      const pause = left === 0 ? ` It is busy, so its alerts pause for up to ${QUIET.minutes} minutes.` : "";
      const id = `followed:${wallet}:${mint}:${signature}`;
      notices.emit({ userId, id, kind: "alert", title, body: tradeText(trade) + pause, mint });
    }
  }

  /** How many more alerts the wallet may give after this one. Null if this one would be too many. */
  private takeTurn(userId: string, { wallet, mint, side }: HeardTrade): number | null {
    const now = this.parts.clock.monotonic();
    const last = this.told.get(`${userId} ${wallet}`);
    const spell =
      last && now - last.since < QUIET.minutes * MINUTE_MS ? last : { since: now, trades: new Set<string>() };
    this.told.set(`${userId} ${wallet}`, spell);
    if (spell.trades.size >= QUIET.mostAlerts || spell.trades.has(`${side} ${mint}`)) return null;
    return QUIET.mostAlerts - spell.trades.add(`${side} ${mint}`).size;
  }

  private async symbolOf(mint: Address): Promise<string | null> {
    const { coins, spareRpc } = this.parts;
    return coins.get(mint)?.symbol ?? (await loadMint(spareRpc, mint).catch(() => null))?.label?.symbol ?? null;
  }

  private tellOfSight(address: Address): void {
    const { followedWallets, traderFeed, notices, changes, clock } = this.parts;
    for (const { userId, name } of followedWallets.followersOf(address)) {
      changes.emit({ userId, resource: "followed-wallets" });
      if (traderFeed.blindnessOf(address) !== FLOODING) continue;
      const id = `followed:${address}:flood:${isoTime(clock.now()).slice(0, 10)}`;
      const title = `A followed wallet is cut off: ${name || shortAddress(address)}`;
      notices.emit({ userId, id, kind: "warning", title, body: FLOODING });
    }
  }
}
