import type { Clock } from "../protocol/clock";
import type { Mode, ServerStatus } from "../protocol/instance";
import type { PracticeTrader } from "./accounts/practice-trader";
import type { Sessions } from "./accounts/sessions";
import type { UserSettings } from "./accounts/user-settings";
import type { Users } from "./accounts/users";
import type { Log } from "./log";
import type { CoinBook } from "./market/coin-book";
import type { CoinLists } from "./market/coin-lists";
import type { ImageCache } from "./media/image-cache";
import type { ImageLinks } from "./media/image-links";
import type { PostFeed } from "./posts/post-feed";
import type { OrderStore } from "./trading/order-store";
import type { Outbox } from "./trading/outbox";
import type { Portfolio } from "./trading/portfolio";
import type { SwapDesk } from "./trading/swap-desk";
import type { TradeRequests } from "./trading/trade-requests";
import type { Wallets } from "./wallets/wallets";

/** What the API may call. */
export interface Services {
  mode: Mode;
  version: string;
  clock: Clock;
  log: Log;
  status(): ServerStatus;

  users: Users;
  sessions: Sessions;
  settings: UserSettings;
  /** Only in practice mode. */
  practiceTrader: PracticeTrader | undefined;
  wallets: Wallets;

  posts: PostFeed;
  coins: CoinBook;
  coinLists: CoinLists;
  imageLinks: ImageLinks;
  imageCache: ImageCache;

  trades: TradeRequests;
  desk: SwapDesk;
  orders: OrderStore;
  outbox: Outbox;
  portfolio: Portfolio;
}
