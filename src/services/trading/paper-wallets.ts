import type { Wallet } from "../../../protocol/wallets/wallet";
import { api } from "../api";
import { fetchAgain, walletsQuery } from "../queries";

export function freePaperName(wallets: readonly Wallet[]): string {
  const names = Array.from({ length: wallets.length + 1 }, (_, at) => (at === 0 ? "Paper" : `Paper ${at + 1}`));
  return names.find((name) => wallets.every(({ walletName }) => walletName.toLowerCase() !== name.toLowerCase())) ?? "";
}

/** Resolves once the wallets list it. The primary wallet stays as it is. */
export async function addPaperWallet(walletName: string, balanceSol: number | undefined): Promise<Wallet> {
  const body = { walletName, paper: true, balanceSol };
  const wallet = await api<Wallet>("/wallets", { method: "POST", body });
  await fetchAgain(walletsQuery.queryKey);
  return wallet;
}
