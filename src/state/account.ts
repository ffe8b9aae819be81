import type { Settings } from "../../protocol/accounts/settings";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import type { Wallet, WalletFunds } from "../../protocol/wallets/wallet";
import { type PresetNumber, withActivePreset } from "../../protocol/trading/presets";
import { value } from "../ui/value";
import { pushed } from "./live";

// Keys are handled outside React and cannot wait, so these follow the query cache. Null means not yet loaded.
export const settings$ = value<Settings | null>(null);
export const wallets$ = value<readonly Wallet[] | null>(null);
export const funds$ = pushed<readonly WalletFunds[]>();

/** Set from the key press until the server agrees, so that the very next key trades from the new wallet. */
export const chosenWalletId$ = value<string | null>(null);

/** Likewise for a preset. */
export const chosenPreset$ = value<PresetNumber | null>(null);

export function receiveSettings(settings: Settings | null): void {
  const chosen = chosenPreset$.peek();
  settings$.set(settings && chosen ? withActivePreset(settings, chosen) : settings);
}

export const settingsOrDefaults = (): Settings => settings$.get() ?? defaultSettings;

export const NO_WALLET = "Please create a wallet or set one as primary to start trading.";

export const notLoaded = (what: string): string => `Your ${what} have not loaded yet.`;

export function walletById(id: string | null): Wallet | undefined {
  return wallets$.get()?.find((wallet) => wallet.id === id);
}

export function activeWallet(): Wallet | undefined {
  return walletById(chosenWalletId$.get()) ?? wallets$.get()?.find((wallet) => wallet.isActive);
}

/** Totals are of the active wallet's kind, since paper and real results are never added together. */
export const onPaper = (): boolean => activeWallet()?.paper ?? false;

/** A paper wallet is marked in its name, so that the mark goes wherever the name does. So is a real one that is called "Paper hands". */
export function nameOf(wallet: Wallet | undefined): string {
  const name = wallet?.walletName || "Unnamed Wallet";
  if (!wallet || wallet.paper === /^paper\b/i.test(name)) return name;
  return `${wallet.paper ? "Paper" : "Real"}: ${name}`;
}

/** Null until the node has answered. */
export function balanceOf({ id }: Wallet): string | null {
  return funds$.pick((funds) => funds.find(({ walletId }) => walletId === id))?.balanceLamports ?? null;
}
