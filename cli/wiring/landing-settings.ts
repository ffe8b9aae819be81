import { z } from "zod";
import { addressSchema } from "../../protocol/solana/schemas";
import { solToLamports } from "../../protocol/solana/money";
import { HELIUS_TIP_ACCOUNTS } from "../../protocol/solana/programs";
import { senderOverHttp, type SenderTerms } from "../../server/chain/senders/sender";
import type { Environment } from "../settings/environment";
import { commaList, httpUrl, readSettings, WrongSettings } from "../settings/settings";

const STALE_RANGE = "must be a number of seconds from 1 to 60";
export const staleBuySchema = z.object({
  BUY_STALE_SECONDS: z.coerce.number(STALE_RANGE).min(1, STALE_RANGE).max(60, STALE_RANGE).default(3),
});

const TIP_RANGE = "must be from 0.000001 to 0.1 SOL";
const ADDRESSES = "must be Solana addresses, separated by commas";
export const senderSchema = z.object({
  SENDER: z.enum(["off", "helius", "other"], "must be off, helius or other").optional(),
  SENDER_URL: httpUrl.optional(),
  SENDER_TIP_ACCOUNTS: commaList
    .refine((list) => list.length > 0 && list.every((entry) => addressSchema.safeParse(entry).success), ADDRESSES)
    .optional(),
  SENDER_TIP_SOL: z.coerce.number(TIP_RANGE).min(0.000001, TIP_RANGE).max(0.1, TIP_RANGE).optional(),
});

const HELIUS = {
  SENDER_URL: "https://sender.helius-rpc.com/fast",
  SENDER_TIP_ACCOUNTS: HELIUS_TIP_ACCOUNTS,
  SENDER_TIP_SOL: 0.001,
};

/** Undefined if there is no fast sender. */
export function readSender(env: Environment): (SenderTerms & { url: string }) | undefined {
  const { SENDER, ...given } = readSettings(senderSchema, env);
  const preset = SENDER === "helius" ? HELIUS : undefined;
  const url = given.SENDER_URL ?? preset?.SENDER_URL;
  const tipAccounts = given.SENDER_TIP_ACCOUNTS ?? preset?.SENDER_TIP_ACCOUNTS;
  const tipSol = given.SENDER_TIP_SOL ?? preset?.SENDER_TIP_SOL;
  if (SENDER === undefined && (url ?? tipAccounts ?? tipSol))
    throw new WrongSettings(["SENDER must be off, helius or other, since a setting for a sender is given."]);
  if (SENDER === undefined || SENDER === "off") return undefined;
  if (!url || !tipAccounts || !tipSol)
    throw new WrongSettings(["SENDER=other needs SENDER_URL, SENDER_TIP_ACCOUNTS and SENDER_TIP_SOL."]);
  return { url, tipAccounts, tip: solToLamports(tipSol) };
}

export function connectSender(env: Environment): ReturnType<typeof senderOverHttp> | undefined {
  const sender = readSender(env);
  return sender && senderOverHttp(sender.url, { tipAccounts: sender.tipAccounts, tip: sender.tip });
}
