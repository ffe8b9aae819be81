import type { Address } from "../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import { type Account, rentExempt } from "../chain/accounts";
import { associatedAccount, namedAddress } from "../chain/addresses";
import type { Call } from "../chain/call";
import { type Instruction, readonly, signer, writable } from "../chain/message";
import { transferTokens } from "./token";
import { mintData, tokenAccountData } from "./token-layouts";

export const USDC: Address = "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v";
export const USDC_EXCHANGE = namedAddress("USDC exchange");
export const USDC_PER_SOL = 150;
const RESERVE = { owner: namedAddress("USDC reserve"), usdc: 10n ** 18n, lamports: 10n ** 15n };

/** The owner's account for wrapped SOL or for USDC. */
export const moneyOf = (owner: Address, mint: Address): Address => associatedAccount(owner, mint, TOKEN_PROGRAM);
export const toUsdc = (lamports: bigint): bigint => (lamports * BigInt(USDC_PER_SOL)) / 1_000n;
const toLamports = (usdc: bigint): bigint => (usdc * 1_000n) / BigInt(USDC_PER_SOL);

/** Changes wrapped SOL into USDC, or USDC into wrapped SOL. */
export function exchange(trader: Address, from: Address, amount: bigint): Instruction {
  const to = from === USDC ? WRAPPED_SOL : USDC;
  const data = Buffer.alloc(8);
  data.writeBigUInt64LE(amount);
  const money = [trader, RESERVE.owner].flatMap((owner) => [moneyOf(owner, from), moneyOf(owner, to)]);
  const accounts = [signer(trader), ...money.map(writable), readonly(RESERVE.owner), readonly(TOKEN_PROGRAM)];
  return { program: USDC_EXCHANGE, accounts, data };
}

/** A made-up market with one fixed rate. It stands for the deep SOL/USDC pools of mainnet. */
export function exchangeProgram(call: Call): void {
  const trader = call.address(0);
  const amount = call.instruction.data.readBigUInt64LE();
  const [from, to] = call.address(1) === moneyOf(trader, USDC) ? [USDC, WRAPPED_SOL] : [WRAPPED_SOL, USDC];
  const paid = from === USDC ? toLamports(amount) : toUsdc(amount);
  call.requireSigner(trader);
  call.invoke(transferTokens(TOKEN_PROGRAM, moneyOf(trader, from), moneyOf(RESERVE.owner, from), trader, amount));
  call.invoke(transferTokens(TOKEN_PROGRAM, moneyOf(RESERVE.owner, to), moneyOf(trader, to), RESERVE.owner, paid));
}

export function usdcGenesis(): [Address, Account][] {
  const vault = (mint: Address, amount: bigint): Account =>
    rentExempt(TOKEN_PROGRAM, tokenAccountData(TOKEN_PROGRAM, mint, RESERVE.owner, amount));
  const wrapped = vault(WRAPPED_SOL, RESERVE.lamports);
  return [
    [USDC, rentExempt(TOKEN_PROGRAM, mintData(RESERVE.usdc, 6))],
    [moneyOf(RESERVE.owner, USDC), vault(USDC, RESERVE.usdc)],
    [moneyOf(RESERVE.owner, WRAPPED_SOL), { ...wrapped, lamports: wrapped.lamports + RESERVE.lamports }],
  ];
}
