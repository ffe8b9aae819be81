import type { Chain } from "../../practice/chain/chain";
import { readonly } from "../../practice/chain/message";
import { transferSol } from "../../practice/programs/system";
import type { Invoice } from "../../protocol/accounts/billing";
import { newKey } from "../support/funds-rig";

export function transfer(from: string, to: string, amount: bigint, ...references: string[]) {
  const instruction = transferSol(from, to, amount);
  return { ...instruction, accounts: [...instruction.accounts, ...references.map(readonly)] };
}

export function stranger(chain: Chain) {
  const { address } = newKey();
  chain.fund(address, 100_000_000_000n);
  return address;
}

/** Does what a wallet app does with the code: it knows nothing but the link. */
export function scanAndPay(chain: Chain, { url }: Pick<Invoice, "url">) {
  const { pathname: recipient, searchParams } = new URL(url);
  const [payer, amount] = [stranger(chain), BigInt(Math.round(Number(searchParams.get("amount")) * 1e9))];
  return chain.perform(payer, [transfer(payer, recipient, amount, searchParams.get("reference")!)]).signature;
}
