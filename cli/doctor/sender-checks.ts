import { solText } from "../../protocol/solana/money";
import { httpTransport } from "../../server/chain/nodes/http-transport";
import { Rpc } from "../../server/chain/rpc";
import { senderOverHttp, type SenderTerms } from "../../server/chain/senders/sender";
import type { Config } from "../config";
import { readSender } from "../wiring/landing-settings";

/** A tip account that does not exist is probably mistyped. A tip to it would be lost, or too small to open it. */
async function missingAccounts({ tipAccounts }: SenderTerms, rpcUrl: string): Promise<string[]> {
  const node = httpTransport(rpcUrl);
  try {
    const missing: string[] = [];
    for (const address of tipAccounts) if (!(await new Rpc(node.call).account(address))) missing.push(address);
    return missing;
  } finally {
    await node.close();
  }
}

async function checkSender({ url, ...terms }: SenderTerms & { url: string }, rpcUrl: string): Promise<string> {
  const sender = senderOverHttp(url, terms);
  try {
    await sender.ping().catch(() => Promise.reject(new Error("It does not answer. Check SENDER_URL.")));
    const missing = await missingAccounts(sender, rpcUrl);
    if (missing.length > 0)
      throw new Error(`The chain has no account ${missing.join(", ")}. Check SENDER_TIP_ACCOUNTS.`);
    return `answers, and its tip accounts exist. An order tips it ${solText(sender.tip)}. Only an order can test its key`;
  } finally {
    await sender.close();
  }
}

export function senderChecks(config: Config): [name: string, run: () => Promise<string>][] {
  const sender = readSender(config.env);
  return sender ? [["Fast sender", () => checkSender(sender, config.rpcUrl)]] : [];
}
