import type { Pane } from "../pane";

export const walletsPane: Pane = { id: "wallets", title: "Wallets", key: "w", path: "wallets", Body: () => null };
