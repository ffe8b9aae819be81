import { switchWallet } from "../../services/trading/switch-wallet";
import { nameOf, wallets$ } from "../../state/account";
import type { Command } from "../command";

export const walletCommands: Command[] = Array.from({ length: 9 }, (_, index) => ({
  id: `wallet.switch.${index + 1}`,
  title: `Switch to wallet ${index + 1}`,
  group: "Wallets",
  keys: [`w ${index + 1}`],
  get hint() {
    return nameOf(wallets$.get()?.[index]);
  },
  detail: () => wallets$.get()?.[index] && nameOf(wallets$.get()?.[index]),
  when: () => wallets$.get()?.[index] !== undefined,
  unavailable: () => `You have no wallet ${index + 1}.`,
  run() {
    const wallet = wallets$.peek()?.[index];
    if (wallet) void switchWallet(wallet);
  },
}));
