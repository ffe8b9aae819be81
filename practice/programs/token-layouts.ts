import { toBase58 } from "@exodus/bytes/base58.js";
import { ACCOUNT_SIZE, AccountLayout, AccountState, ExtensionType, MINT_SIZE, MintLayout } from "@solana/spl-token";
import { PublicKey } from "@solana/web3.js";
import type { Address } from "../../protocol/solana/address";
import { TOKEN_2022_PROGRAM, TOKEN_PROGRAMS, WRAPPED_SOL } from "../../protocol/solana/programs";
import { type Account, type AccountSource, rentFor } from "../chain/accounts";
import { keyOf } from "../chain/addresses";

export interface TokenAccount {
  program: Address;
  mint: Address;
  owner: Address;
  amount: bigint;
  frozen: boolean;
}

export interface TokenLabel {
  name: string;
  symbol: string;
  uri: string;
}

const AMOUNT_OFFSET = 64;
const STATE_OFFSET = 108;
const ACCOUNT_TYPE = { mint: 1, token: 2 };
const decoded = new WeakMap<Buffer, TokenAccount>();

export function readTokenAccount(account: Account | undefined): TokenAccount | undefined {
  if (!account || !TOKEN_PROGRAMS.includes(account.owner)) return undefined;
  const { data, owner: program } = account;
  if (data.length !== ACCOUNT_SIZE && data[ACCOUNT_SIZE] !== ACCOUNT_TYPE.token) return undefined;
  const token = decoded.get(data) ?? {
    program,
    mint: toBase58(data.subarray(0, 32)),
    owner: toBase58(data.subarray(32, 64)),
    amount: data.readBigUInt64LE(AMOUNT_OFFSET),
    frozen: data[STATE_OFFSET] === AccountState.Frozen,
  };
  decoded.set(data, token);
  return token;
}

export function tokenBalance(accounts: AccountSource, address: Address): bigint {
  return readTokenAccount(accounts.get(address))?.amount ?? 0n;
}

export function withAmount(data: Buffer, amount: bigint): Buffer {
  const copy = Buffer.from(data);
  copy.writeBigUInt64LE(amount, AMOUNT_OFFSET);
  const known = decoded.get(data);
  if (known) decoded.set(copy, { ...known, amount });
  return copy;
}

/** Where a Token-2022 mint or account keeps its withheld transfer fees, if it has a place for them. */
function withheldAt(data: Buffer): number | undefined {
  const offsets = new Map([
    [ExtensionType.TransferFeeConfig, 64],
    [ExtensionType.TransferFeeAmount, 0],
  ]) as Map<number, number>;
  for (let at = ACCOUNT_SIZE + 1; at + 4 <= data.length; at += 4 + data.readUInt16LE(at + 2)) {
    const offset = offsets.get(data.readUInt16LE(at));
    if (offset !== undefined) return at + 4 + offset;
  }
  return undefined;
}

export function withheldIn(data: Buffer): bigint {
  const at = withheldAt(data);
  return at === undefined ? 0n : data.readBigUInt64LE(at);
}

export function withWithheld(data: Buffer, amount: bigint): Buffer {
  const copy = Buffer.from(data);
  const at = withheldAt(data);
  if (at !== undefined) copy.writeBigUInt64LE(amount, at);
  return copy;
}

export function decimalsOf(accounts: AccountSource, mint: Address): number {
  return accounts.get(mint)?.data[MintLayout.offsetOf("decimals") ?? 0] ?? 0;
}

function extension(type: ExtensionType, value: Buffer): Buffer {
  const head = Buffer.alloc(4);
  head.writeUInt16LE(type);
  head.writeUInt16LE(value.length, 2);
  return Buffer.concat([head, value]);
}

export function borshText(text: string, paddedTo = 0): Buffer {
  const bytes = Buffer.alloc(4 + Math.max(paddedTo, Buffer.byteLength(text)));
  bytes.writeUInt32LE(bytes.length - 4);
  bytes.write(text, 4);
  return bytes;
}

export function tokenAccountData(program: Address, mint: Address, owner: Address, amount = 0n): Buffer {
  const data = Buffer.alloc(ACCOUNT_SIZE);
  const native = mint === WRAPPED_SOL;
  AccountLayout.encode(
    {
      mint: keyOf(mint),
      owner: keyOf(owner),
      amount,
      delegateOption: 0,
      delegate: PublicKey.default,
      state: AccountState.Initialized,
      isNativeOption: native ? 1 : 0,
      isNative: native ? rentFor(ACCOUNT_SIZE) : 0n,
      delegatedAmount: 0n,
      closeAuthorityOption: 0,
      closeAuthority: PublicKey.default,
    },
    data,
  );
  if (program !== TOKEN_2022_PROGRAM) return data;
  return Buffer.concat([data, Buffer.of(ACCOUNT_TYPE.token), extension(ExtensionType.ImmutableOwner, Buffer.alloc(0))]);
}

/** A mint with no authorities left. */
export function mintData(supply: bigint, decimals: number): Buffer {
  const data = Buffer.alloc(MINT_SIZE);
  const nobody = { mintAuthority: PublicKey.default, freezeAuthority: PublicKey.default };
  MintLayout.encode(
    { ...nobody, mintAuthorityOption: 0, freezeAuthorityOption: 0, supply, decimals, isInitialized: true },
    data,
  );
  return data;
}

/** A Token-2022 mint carries its own label. */
export function withLabel(base: Buffer, mint: Address, { name, symbol, uri }: TokenLabel): Buffer {
  const pointer = Buffer.concat([Buffer.alloc(32), keyOf(mint).toBuffer()]);
  const label = Buffer.concat([pointer, borshText(name), borshText(symbol), borshText(uri), Buffer.alloc(4)]);
  return Buffer.concat([
    base,
    Buffer.alloc(ACCOUNT_SIZE - MINT_SIZE),
    Buffer.of(ACCOUNT_TYPE.mint),
    extension(ExtensionType.MetadataPointer, pointer),
    extension(ExtensionType.TokenMetadata, label),
  ]);
}

/** An SPL Token mint's label is an account of the Metaplex program. */
export function metaplexData(mint: Address, { name, symbol, uri }: TokenLabel): Buffer {
  const head = Buffer.concat([Buffer.of(4), Buffer.alloc(32), keyOf(mint).toBuffer()]);
  return Buffer.concat([head, borshText(name, 32), borshText(symbol, 10), borshText(uri, 200)], 607);
}
