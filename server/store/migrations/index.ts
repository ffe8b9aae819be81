import type { Migration } from "kysely";
import * as trading from "./001-trading";
import * as access from "./002-access";
import * as funds from "./003-funds";
import * as inbox from "./004-inbox";
import * as automation from "./005-automation";
import * as sources from "./006-sources";
import * as followers from "./007-followers";
import * as nodeUsage from "./008-node-usage";
import * as tradeContext from "./009-trade-context";
import * as launches from "./010-launches";
import * as coinAlerts from "./011-coin-alerts";
import * as paperWallets from "./012-paper-wallets";
import * as journal from "./013-journal";
import * as rules from "./014-rules";
import * as followedWallets from "./015-followed-wallets";

/** They run in the order of their names. A released one never changes. */
export const migrations: Record<string, Migration> = {
  "001-trading": trading,
  "002-access": access,
  "003-funds": funds,
  "004-inbox": inbox,
  "005-automation": automation,
  "006-sources": sources,
  "007-followers": followers,
  "008-node-usage": nodeUsage,
  "009-trade-context": tradeContext,
  "010-launches": launches,
  "011-coin-alerts": coinAlerts,
  "012-paper-wallets": paperWallets,
  "013-journal": journal,
  "014-rules": rules,
  "015-followed-wallets": followedWallets,
};
