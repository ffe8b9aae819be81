import type { Address } from "../../protocol/solana/address";
import { METAPLEX_PROGRAM, TOKEN_2022_PROGRAM, TOKEN_PROGRAM } from "../../protocol/solana/programs";
import type { AccountSource } from "../chain/accounts";
import { derive } from "../chain/addresses";
import type { Call } from "../chain/call";
import { metaplexData, mintData, tokenAccountData, type TokenLabel, withLabel } from "./token-layouts";

export const DECIMALS = 6;

export const metadataOf = (mint: Address): Address =>
  derive(METAPLEX_PROGRAM, Buffer.from("metadata"), METAPLEX_PROGRAM, mint);
export const programOf = (accounts: AccountSource, mint: Address): Address =>
  accounts.get(mint)?.owner ?? TOKEN_PROGRAM;

export function createMint(
  call: Call,
  payer: Address,
  mint: Address,
  program: Address,
  supply: bigint,
  label: TokenLabel,
): void {
  const plain = mintData(supply, DECIMALS);
  const labelled = program === TOKEN_2022_PROGRAM;
  call.create(payer, mint, program, labelled ? withLabel(plain, mint, label) : plain);
  if (!labelled) call.create(payer, metadataOf(mint), METAPLEX_PROGRAM, metaplexData(mint, label));
}

export function createVault(
  call: Call,
  payer: Address,
  vault: Address,
  mint: Address,
  owner: Address,
  amount = 0n,
): void {
  const program = programOf(call, mint);
  call.create(payer, vault, program, tokenAccountData(program, mint, owner, amount));
}
