import { PLANS } from "../../protocol/accounts/plan";
import { smaller, SOL_DECIMALS, sum, toDecimalText } from "../../protocol/solana/money";
import { SYSTEM_PROGRAM } from "../../protocol/solana/programs";
import type { ChainInstruction, ChainTransaction } from "../chain/encoding/transaction";
import type { InvoicesTable } from "../store/tables/funds";

const TRANSFER = 2;
const TRANSFER_BYTES = 12;

export function paymentUrl({ recipient, lamports, reference, plan_id }: InvoicesTable): string {
  const amount = toDecimalText(BigInt(lamports), SOL_DECIMALS);
  const message = encodeURIComponent(`${PLANS[plan_id].name} plan`);
  return `solana:${recipient}?amount=${amount}&reference=${reference}&label=Mintwire&message=${message}`;
}

/**
 * The lamports that a transaction paid towards an invoice. Anyone can attach the reference to anything, so only
 * transfers to the recipient that carry it count, and only as far as the recipient really gained.
 */
export function amountPaid(
  { fault, instructions, lamports }: ChainTransaction,
  { recipient, reference }: Pick<InvoicesTable, "recipient" | "reference">,
): bigint {
  const pays = (instruction: ChainInstruction): boolean =>
    instruction.program === SYSTEM_PROGRAM &&
    instruction.accounts[1] === recipient &&
    instruction.accounts.includes(reference, 2) &&
    instruction.data.length >= TRANSFER_BYTES &&
    instruction.data.readUInt32LE() === TRANSFER;
  const { before = 0n, after = 0n } = lamports.get(recipient) ?? {};
  if (fault !== null || after <= before) return 0n;
  return smaller(sum(instructions.filter(pays).map(({ data }) => data.readBigUInt64LE(4))), after - before);
}
