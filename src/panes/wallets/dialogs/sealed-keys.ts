import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import type { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { Envelope, sealTo } from "../../../../protocol/wallets/envelope";
import type { EnvelopeKey, ExportedKey, NewWallet, Wallet } from "../../../../protocol/wallets/wallet";
import { withFreshSignIn } from "../../shared/fresh-sign-in";
import { api } from "../../../services/api";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { toast } from "../../../ui/toasts/toast";
import { refreshWallets } from "../requests";

function requireEncryption(): void {
  if (!isSecureContext)
    throw new Error("Browsers encrypt keys only over HTTPS or on localhost. Open Mintwire that way.");
}

async function addWallet({ name, keypair }: { name: string; keypair: Keypair }): Promise<void> {
  requireEncryption();
  const recipient = await api<EnvelopeKey>("/wallets/envelope-key");
  const body: NewWallet = {
    walletName: name.trim(),
    walletAddress: keypair.publicKey.toBase58(),
    privateKey: await sealTo(recipient, bs58.encode(keypair.secretKey)),
  };
  await api("/wallets", { method: "POST", body });
}

export function useAddWallet(): UseMutationResult<void, Error, Parameters<typeof addWallet>[0]> {
  return useMutation({
    mutationFn: addWallet,
    // The key must not outlive the dialog in the cache.
    gcTime: 0,
    onSuccess() {
      closeOverlay();
      refreshWallets();
      toast.success("Wallet created", { description: "Your new wallet has been created successfully." });
    },
    onError() {
      const description = "An error occurred while creating the wallet. Please try again.";
      toast.error("Error creating wallet", { description });
    },
  });
}

export async function exportKey({ id }: Wallet): Promise<string> {
  requireEncryption();
  const envelope = await Envelope.create();
  const request = { method: "POST", body: { sealTo: envelope.publicKey } } as const;
  const { privateKey } = await withFreshSignIn(() => api<ExportedKey>(`/wallets/${id}/export`, request));
  const key = await envelope.open(privateKey);
  if (key === undefined) throw new Error("The key was damaged on its way. Please try again.");
  return key;
}
