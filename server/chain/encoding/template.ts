import {
  type AddressLookupTableAccount,
  ComputeBudgetProgram,
  type TransactionInstruction,
  TransactionMessage,
  VersionedMessage,
} from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { type Lamports, lamports } from "../../../protocol/solana/money";
import { NO_ADDRESS } from "../../../protocol/solana/programs";
import { keyOf } from "./addresses";

/** Stand-ins for the amounts that are known only at the key press. Each is a byte pattern that is easy to find. */
export const BLANK = {
  amountIn: 0x71c3_5ea9_d20b_f461n,
  minOut: 0x72d4_6fba_e31c_0572n,
  tip: 0x73e5_70cb_f42d_1683n,
  platformFee: 0x74f6_81dc_053e_2794n,
};
const BLANK_UNIT_PRICE = 0x7507_92ed_164f_38a5n;
const BLANK_UNIT_LIMIT = 0x7618_a3fe;
const SIGNATURE_FEE = 5_000n;
const MICRO = 1_000_000n;

export type Amounts = Partial<Record<keyof typeof BLANK, bigint>>;

export interface Terms {
  blockhash: Uint8Array;
  unitLimit: number;
  priorityFee: Lamports;
  amounts: Amounts;
}

export const networkFee = (priorityFee: Lamports): Lamports => lamports(SIGNATURE_FEE + priorityFee);

function offsetsOf(message: Buffer, from: number, value: bigint, width: 4 | 8): number[] {
  const pattern = Buffer.alloc(8);
  pattern.writeBigUInt64LE(value);
  const needle = pattern.subarray(0, width);
  const offsets: number[] = [];
  for (let at = message.indexOf(needle, from); at >= 0; at = message.indexOf(needle, at + width)) offsets.push(at);
  return offsets;
}

/** A compiled transaction with blanks, so that sending one costs a copy and a few writes. */
export class Template {
  private readonly message: Buffer;
  private readonly blockhashAt: number;
  private readonly unitLimitAt: number;
  private readonly unitPriceAt: number;
  private readonly blanks: [keyof Amounts, number][];

  constructor(
    payer: Address,
    instructions: TransactionInstruction[],
    private readonly tables: AddressLookupTableAccount[] = [],
  ) {
    const budget = [
      ComputeBudgetProgram.setComputeUnitLimit({ units: BLANK_UNIT_LIMIT }),
      ComputeBudgetProgram.setComputeUnitPrice({ microLamports: BLANK_UNIT_PRICE }),
    ];
    const compiled = new TransactionMessage({
      payerKey: keyOf(payer),
      recentBlockhash: NO_ADDRESS,
      instructions: [...budget, ...instructions],
    }).compileToV0Message(tables);
    this.message = Buffer.from(compiled.serialize());
    // The version byte, three header bytes and the count of keys come before the keys.
    this.blockhashAt = 5 + 32 * compiled.staticAccountKeys.length;
    const find = (value: bigint, width: 4 | 8): number[] =>
      offsetsOf(this.message, this.blockhashAt + 32, value, width);
    this.unitLimitAt = Math.min(...find(BigInt(BLANK_UNIT_LIMIT), 4));
    this.unitPriceAt = Math.min(...find(BLANK_UNIT_PRICE, 8));
    this.blanks = (Object.keys(BLANK) as (keyof Amounts)[]).flatMap((name) =>
      find(BLANK[name], 8).map((offset): [keyof Amounts, number] => [name, offset]),
    );
  }

  /** Every account that the transaction could change, looked-up ones too. */
  writable(): Address[] {
    const message = VersionedMessage.deserialize(this.message);
    const keys = message.getAccountKeys({ addressLookupTableAccounts: this.tables }).keySegments().flat();
    return keys.filter((_, index) => message.isAccountWritable(index)).map((key) => key.toBase58());
  }

  /** The message to sign. The network fee never exceeds the signature's fee plus `priorityFee`. */
  fill({ blockhash, unitLimit, priorityFee, amounts }: Terms): Buffer {
    const message = Buffer.from(this.message);
    message.set(blockhash, this.blockhashAt);
    message.writeUInt32LE(unitLimit, this.unitLimitAt);
    message.writeBigUInt64LE((priorityFee * MICRO) / BigInt(unitLimit), this.unitPriceAt);
    for (const [name, offset] of this.blanks) {
      const amount = amounts[name];
      if (amount === undefined) throw new Error(`The transaction needs its ${name}`);
      message.writeBigUInt64LE(amount, offset);
    }
    return message;
  }
}

export function toWire(signature: Buffer, message: Buffer): Buffer {
  return Buffer.concat([Buffer.of(1), signature, message]);
}
