import { createHash } from "node:crypto";
import { toBase58 } from "@exodus/bytes/base58.js";
import type { Address } from "../../../protocol/solana/address";
import type { AccountSource } from "../../chain/accounts";
import { keyOf } from "../../chain/addresses";
import { type Call, type Program, ProgramError } from "../../chain/call";
import type { AccountMeta } from "../../chain/message";
import { ANCHOR_ERRORS, EVENT_TAG } from "../anchor";

// Raydium's SDK and IDLs cannot be dependencies, so its programs' bytes are laid out by hand.

/** A number is one byte, a bigint eight, and a string is an address. */
type Field = number | bigint | boolean | Address | Buffer;
interface Kinds {
  u8: number;
  u64: bigint;
  address: Address;
}
type Place = readonly [offset: number, kind: keyof Kinds];
type StateOf<Places extends Record<string, Place>> = { -readonly [Name in keyof Places]: Kinds[Places[Name][1]] };

export const MILLION = 1_000_000n;

export const tagOf = (kind: "account" | "event" | "global", name: string): Buffer =>
  createHash("sha256").update(`${kind}:${name}`).digest().subarray(0, 8);

export const failure = (code: number): ProgramError => new ProgramError({ Custom: code });

function bytesOf(field: Field): Buffer {
  if (typeof field === "object") return field;
  if (typeof field === "string") return keyOf(field).toBuffer();
  if (typeof field !== "bigint") return Buffer.of(Number(field));
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(field);
  return bytes;
}

export const pack = (...fields: Field[]): Buffer => Buffer.concat(fields.map(bytesOf));

/** The fields of an account that the net uses. The rest stay zero. */
export class AccountLayout<const Places extends Record<string, Place>> {
  private readonly tag: Buffer;
  private readonly decoded = new WeakMap<Buffer, StateOf<Places>>();

  constructor(
    name: string,
    private readonly size: number,
    private readonly places: Places,
  ) {
    this.tag = tagOf("account", name);
  }

  encode(state: StateOf<Places>): Buffer {
    const data = Buffer.concat([this.tag], this.size);
    for (const [name, [offset]] of Object.entries(this.places)) bytesOf(state[name] as Field).copy(data, offset);
    this.decoded.set(data, state);
    return data;
  }

  read(accounts: AccountSource, address: Address): StateOf<Places> {
    const data = accounts.get(address)?.data;
    if (data?.length !== this.size || !data.subarray(0, 8).equals(this.tag)) {
      throw failure(ANCHOR_ERRORS.accountNotInitialized);
    }
    const known = this.decoded.get(data);
    if (known) return known;
    const valueAt = ([offset, kind]: Place): Field => {
      if (kind === "address") return toBase58(data.subarray(offset, offset + 32));
      return kind === "u64" ? data.readBigUInt64LE(offset) : data.readUInt8(offset);
    };
    const fields = Object.entries(this.places).map(([name, place]) => [name, valueAt(place)]);
    return Object.fromEntries(fields) as StateOf<Places>;
  }
}

/** Handlers are named as the program names its instructions. */
export function serve(handlers: Record<string, Program>): Program {
  const byTag = new Map(Object.entries(handlers).map((entry) => [tagOf("global", entry[0]).toString("hex"), entry]));
  return (call) => {
    const { data } = call.instruction;
    if (call.depth > 1 && data.subarray(0, 8).equals(EVENT_TAG)) return;
    const [name, handler] = byTag.get(data.toString("hex", 0, 8)) ?? [];
    if (!name || !handler) throw failure(ANCHOR_ERRORS.instructionFallbackNotFound);
    call.log(`Instruction: ${name.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}`);
    handler(call);
  };
}

export function requireAccounts(call: Call, expected: AccountMeta[]): void {
  if (call.instruction.accounts.length < expected.length) throw failure(ANCHOR_ERRORS.accountNotEnoughKeys);
  for (const [position, { address, signer, writable }] of expected.entries()) {
    if (call.address(position) !== address) throw failure(ANCHOR_ERRORS.constraintAddress);
    if (signer && !call.isSigner(address)) throw failure(ANCHOR_ERRORS.accountNotSigner);
    if (writable && !call.run.keys.get(address)?.writable) throw failure(ANCHOR_ERRORS.constraintMut);
  }
}
