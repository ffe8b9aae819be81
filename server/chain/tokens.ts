import { Refusal } from "../../protocol/base/errors";
import type { Address } from "../../protocol/solana/address";
import { type RawTokens, rawTokens } from "../../protocol/solana/money";
import { METAPLEX_PROGRAM, SYSTEM_PROGRAM, TOKEN_PROGRAMS } from "../../protocol/solana/programs";
import { derive } from "./encoding/addresses";
import { addressAt, ByteReader } from "./encoding/bytes";
import type { ChainAccount, Rpc } from "./rpc";

export interface TokenLabel {
  name: string;
  symbol: string;
  uri: string;
}

export interface Mint {
  address: Address;
  program: Address;
  decimals: number;
  supply: RawTokens;
  canMint: boolean;
  canFreeze: boolean;
  /** Token-2022 extensions by type number. */
  extensions: Map<number, Buffer>;
  label: TokenLabel | null;
}

export interface TokenAccount {
  mint: Address;
  owner: Address;
  program: Address;
  amount: RawTokens;
  frozen: boolean;
}

export const TOKEN_ACCOUNT_BYTES = 165;
/** An associated account under Token-2022 also records that its owner is fixed. */
export const TOKEN_2022_ACCOUNT_BYTES = 170;
/** Each mint needs two accounts, and a call may ask for a hundred. */
export const MINTS_PER_CALL = 50;
const MINT_BYTES = 82;
const KIND = { mint: 1, tokenAccount: 2 };
const FROZEN = 2;
const WITHHELD_FEES_EXTENSION = 2;
const METADATA_EXTENSION = 19;

function isKind({ owner, data }: ChainAccount, plainSize: number, kind: number): boolean {
  return TOKEN_PROGRAMS.includes(owner) && (data.length === plainSize || data[TOKEN_ACCOUNT_BYTES] === kind);
}

export function readTokenAccount(account: ChainAccount | null | undefined): TokenAccount | null {
  if (!account || !isKind(account, TOKEN_ACCOUNT_BYTES, KIND.tokenAccount)) return null;
  const { data, owner: program } = account;
  const amount = rawTokens(data.readBigUInt64LE(64));
  return { mint: addressAt(data, 0), owner: addressAt(data, 32), program, amount, frozen: data[108] === FROZEN };
}

function readExtensions(data: Buffer): Map<number, Buffer> {
  const extensions = new Map<number, Buffer>();
  const reader = new ByteReader(data, TOKEN_ACCOUNT_BYTES + 1);
  while (reader.has(4)) {
    const type = reader.u16();
    const length = reader.u16();
    if (type === 0 || !reader.has(length)) break;
    extensions.set(type, reader.bytes(length));
  }
  return extensions;
}

/** The transfer fees that a Token-2022 account holds for the coin's issuer. */
export function withheldFees({ data }: ChainAccount): bigint {
  const extension = data.length > TOKEN_2022_ACCOUNT_BYTES ? readExtensions(data).get(WITHHELD_FEES_EXTENSION) : null;
  return extension?.length === 8 ? extension.readBigUInt64LE() : 0n;
}

function readLabel(data: Buffer | undefined, offset: number): TokenLabel | null {
  if (!data) return null;
  const reader = new ByteReader(data, offset);
  const unpadded = (): string => reader.text().replaceAll("\0", "").trim();
  try {
    return { name: unpadded(), symbol: unpadded(), uri: unpadded() };
  } catch {
    return null;
  }
}

function whatItIs(account: ChainAccount | null): string {
  if (!account) return "Nothing exists at that address.";
  if (account.owner === SYSTEM_PROGRAM) return "That address is a wallet.";
  const holding = readTokenAccount(account);
  return holding
    ? `That address is a token account; its mint is ${holding.mint}.`
    : "That address is a program's account.";
}

/** A mint's own account, and the one that may hold its label. */
export const accountsOfMint = (address: Address): Address[] => [
  address,
  derive(METAPLEX_PROGRAM, Buffer.from("metadata"), METAPLEX_PROGRAM, address),
];

export class NotAMint extends Refusal {
  readonly exists: boolean;
  readonly isWallet: boolean;

  constructor(
    readonly address: Address,
    account: ChainAccount | null,
  ) {
    super("coin.unknown", `No coin has the mint ${address}. ${whatItIs(account)}`);
    this.exists = account !== null;
    this.isWallet = account?.owner === SYSTEM_PROGRAM;
  }
}

export async function loadMint(rpc: Rpc, address: Address): Promise<Mint> {
  return requireMint(address, (await rpc.accounts(accountsOfMint(address))).value);
}

/** `accounts` are those of `accountsOfMint`. */
export function requireMint(address: Address, accounts: (ChainAccount | null)[]): Mint {
  const mint = readMint(address, accounts);
  if (!mint) throw new NotAMint(address, accounts[0] ?? null);
  return mint;
}

/** Leaves out any address that is no mint. */
export async function loadMints(rpc: Rpc, addresses: Address[]): Promise<Mint[]> {
  const { value } = await rpc.accounts(addresses.flatMap(accountsOfMint));
  return addresses.flatMap((address) => readMint(address, value.splice(0, 2)) ?? []);
}

function readMint(address: Address, [account, metaplex]: (ChainAccount | null)[]): Mint | null {
  if (!account || !isKind(account, MINT_BYTES, KIND.mint)) return null;
  const { data, owner: program } = account;
  const extensions = readExtensions(data);
  return {
    address,
    program,
    extensions,
    canMint: data.readUInt32LE(0) === 1,
    supply: rawTokens(data.readBigUInt64LE(36)),
    decimals: data.readUInt8(44),
    canFreeze: data.readUInt32LE(46) === 1,
    label: readLabel(extensions.get(METADATA_EXTENSION), 64) ?? readLabel(metaplex?.data, 65),
  };
}
