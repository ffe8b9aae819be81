import { attempt, type Log } from "../../base/log";
import type { CurveFeed } from "../../market/feed/curve-feed";
import type { Viewers } from "../../market/feed/viewers";
import type { ReadAhead } from "../../market/prices/read-ahead";
import type { OrderService } from "../../orders/order-service";
import type { TradingWallet } from "../../wallets/wallets";
import type { RuleTerms } from "./rule-state";
import { needsCurves, needsPools, readsAhead } from "./sight";

export interface ReadinessParts {
  orderService: OrderService;
  viewers: Viewers;
  curves: CurveFeed;
  readAhead: ReadAhead;
  log: Log;
}

/** Keeps running what armed rules need to see their coins, and to buy them with no wait. */
export class Readiness {
  private readonly warmWallets = new Set<string>();

  constructor(private readonly parts: ReadinessParts) {}

  /** Call it every second or so. What it turns on stops soon after the last call. */
  keepUp(terms: RuleTerms, wallet: TradingWallet): void {
    const { orderService, viewers, curves, readAhead, log } = this.parts;
    if (needsPools(terms)) viewers.note();
    if (needsCurves(terms)) curves.want();
    if (readsAhead(terms)) readAhead.want();
    if (this.warmWallets.has(wallet.id)) return;
    this.warmWallets.add(wallet.id);
    void attempt(log, "prepare for a rule's first buy", orderService.warmUp(wallet));
  }
}
