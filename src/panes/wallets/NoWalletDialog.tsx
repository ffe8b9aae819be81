import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { activeWallet, wallets$ } from "../../state/account";
import { afterFirstPaint } from "../../ui/after-first-paint";

const prompt = afterFirstPaint(() => import("./NoWalletPrompt"));

/** Opens once each time that the user is left with no wallet to trade from. */
export function NoWalletDialog(): ReactNode {
  const loaded = useValue(() => wallets$.get() !== null && activeWallet() === undefined && prompt());
  return loaded && <loaded.NoWalletPrompt />;
}
