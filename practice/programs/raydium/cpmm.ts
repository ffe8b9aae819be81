import type { Address } from "../../../protocol/solana/address";
import { divideUp } from "../../../protocol/solana/money";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import { type Account, type AccountSource, rentExempt } from "../../chain/accounts";
import { derive, keyOf, namedAddress } from "../../chain/addresses";
import type { Call } from "../../chain/call";
import { type AccountMeta, type Instruction, readonly, signer, writable } from "../../chain/message";
import { createVault, programOf } from "../new-coin";
import { tokenBalance } from "../token-layouts";
import { pay, type TokenSwap } from "../token-swap";
import { AccountLayout, failure, MILLION, pack, requireAccounts, serve, tagOf } from "./layouts";

export const CPMM = "CPMMoo8L3F4NbTegBCKVNunggL7H1ZpdTHKxQB5qKP1C";
export const CPMM_AUTHORITY = "GpMZbSM2GgvTKHJirzeGfMFoaZ8UR2X7F4v8vHTvxFbL";
export const CPMM_CONFIG = "D4FPEruKEHrG5TenZ2mpDGEfu1iUvTiqBxvpU8HLBvC2";
const ERROR = { exceededSlippage: 6005, zeroTradingTokens: 6006 };
const UNITS = 22_000;

export const cpmmConfigLayout = new AccountLayout("AmmConfig", 236, {
  tradeRate: [12, "u64"],
  protocolShare: [20, "u64"],
  creatorRate: [108, "u64"],
});

const poolLayout = new AccountLayout("PoolState", 637, {
  config: [8, "address"],
  opener: [40, "address"],
  vault0: [72, "address"],
  vault1: [104, "address"],
  mint0: [168, "address"],
  mint1: [200, "address"],
  program0: [232, "address"],
  program1: [264, "address"],
  observation: [296, "address"],
  protocolFees0: [341, "u64"],
  protocolFees1: [349, "u64"],
  /** 1 or 2: the creator's fee is in the first or the second token. */
  creatorFeeOn: [389, "u8"],
  hasCreatorFee: [390, "u8"],
  creatorFees0: [397, "u64"],
  creatorFees1: [405, "u64"],
});

export function cpmmGenesis(): [Address, Account][] {
  const rates = { tradeRate: 2_500n, protocolShare: 120_000n, creatorRate: 500n };
  return [[CPMM_CONFIG, rentExempt(CPMM, cpmmConfigLayout.encode(rates))]];
}

const comesFirst = (mint: Address): boolean => keyOf(mint).toBuffer().compare(keyOf(WRAPPED_SOL).toBuffer()) < 0;
const pairOf = (mint: Address): [Address, Address] => (comesFirst(mint) ? [mint, WRAPPED_SOL] : [WRAPPED_SOL, mint]);
export const usualPoolOf = (mint: Address): Address => derive(CPMM, Buffer.from("pool"), CPMM_CONFIG, ...pairOf(mint));
/** Stands in for the random address that a migration takes when someone has opened a pool at the usual one. */
export const sparePoolOf = (mint: Address): Address => namedAddress(`pool of ${mint}`);
/** Where a graduated coin trades. */
export const cpmmPoolOf = (accounts: AccountSource, mint: Address): Address =>
  accounts.get(sparePoolOf(mint)) ? sparePoolOf(mint) : usualPoolOf(mint);
export const cpmmVaultOf = (pool: Address, mint: Address): Address =>
  derive(CPMM, Buffer.from("pool_vault"), pool, mint);
export const observationOf = (pool: Address): Address => derive(CPMM, Buffer.from("observation"), pool);

/** A new pool of a coin and SOL, whose creator is paid in SOL. */
export function cpmmPoolData(accounts: AccountSource, address: Address, mint: Address, opener: Address): Buffer {
  const [mint0, mint1] = pairOf(mint);
  return poolLayout.encode({
    config: CPMM_CONFIG,
    opener,
    vault0: cpmmVaultOf(address, mint0),
    vault1: cpmmVaultOf(address, mint1),
    mint0,
    mint1,
    program0: programOf(accounts, mint0),
    program1: programOf(accounts, mint1),
    observation: observationOf(address),
    creatorFeeOn: mint0 === WRAPPED_SOL ? 1 : 2,
    hasCreatorFee: 1,
    protocolFees0: 0n,
    protocolFees1: 0n,
    creatorFees0: 0n,
    creatorFees1: 0n,
  });
}

export function openCpmmPool(call: Call, payer: Address, address: Address, mint: Address, opener: Address): void {
  call.create(payer, address, CPMM, cpmmPoolData(call, address, mint, opener));
  for (const held of pairOf(mint)) createVault(call, payer, cpmmVaultOf(address, held), held, CPMM_AUTHORITY);
}

/** What the pool trades with: its vault, less the fees that wait there. */
export function cpmmReserve(accounts: AccountSource, address: Address, mint: Address): bigint {
  const pool = poolLayout.read(accounts, address);
  const side = pool.mint0 === mint ? 0 : 1;
  return tokenBalance(accounts, pool[`vault${side}`]) - pool[`protocolFees${side}`] - pool[`creatorFees${side}`];
}

function swapAccounts(
  pool: Address,
  { mint, tokenProgram, trader, isBuy, input, output }: Omit<TokenSwap, "amount">,
): AccountMeta[] {
  const mints = isBuy ? [WRAPPED_SOL, mint] : [mint, WRAPPED_SOL];
  return [
    signer(trader),
    ...[CPMM_AUTHORITY, CPMM_CONFIG].map(readonly),
    ...[pool, input, output, ...mints.map((held) => cpmmVaultOf(pool, held))].map(writable),
    ...[...mints.map((held) => (held === mint ? tokenProgram : TOKEN_PROGRAM)), ...mints].map(readonly),
    writable(observationOf(pool)),
  ];
}

export function cpmmSwap(pool: Address, swap: TokenSwap): Instruction {
  return {
    program: CPMM,
    accounts: swapAccounts(pool, swap),
    data: pack(tagOf("global", "swap_base_input"), swap.amount, 0n),
  };
}

function swapBaseInput(call: Call): void {
  call.run.consume(UNITS);
  const trader = call.address(0);
  const address = call.address(3);
  const input = call.address(4);
  const output = call.address(5);
  const inputMint = call.address(10);
  const outputMint = call.address(11);
  const isBuy = inputMint === WRAPPED_SOL;
  const mint = isBuy ? outputMint : inputMint;
  requireAccounts(
    call,
    swapAccounts(address, { mint, tokenProgram: programOf(call, mint), trader, isBuy, input, output }),
  );
  const amountIn = call.instruction.data.readBigUInt64LE(8);
  const leastOut = call.instruction.data.readBigUInt64LE(16);
  const pool = { ...poolLayout.read(call, address) };
  const { tradeRate, protocolShare, creatorRate } = cpmmConfigLayout.read(call, pool.config);
  const reserveIn = cpmmReserve(call, address, inputMint);
  const reserveOut = cpmmReserve(call, address, outputMint);

  const tradeFee = divideUp(amountIn * tradeRate, MILLION);
  const creatorFeeIn = isBuy ? divideUp(amountIn * creatorRate, MILLION) : 0n;
  const netIn = amountIn - tradeFee - creatorFeeIn;
  const grossOut = netIn > 0n ? (netIn * reserveOut) / (reserveIn + netIn) : 0n;
  const creatorFee = isBuy ? creatorFeeIn : divideUp(grossOut * creatorRate, MILLION);
  const amountOut = isBuy ? grossOut : grossOut - creatorFee;
  if (amountOut === 0n) throw failure(ERROR.zeroTradingTokens);
  if (amountOut < leastOut) throw failure(ERROR.exceededSlippage);

  pool[`protocolFees${pool.mint0 === inputMint ? 0 : 1}`] += (tradeFee * protocolShare) / MILLION;
  pool[`creatorFees${pool.mint0 === WRAPPED_SOL ? 0 : 1}`] += creatorFee;
  call.setData(address, poolLayout.encode(pool));
  const amounts = pack(reserveIn, reserveOut, amountIn, amountOut, 0n, 0n, true);
  const event = pack(tagOf("event", "SwapEvent"), address, amounts, inputMint, outputMint, tradeFee, creatorFee, isBuy);
  call.run.log(`Program data: ${event.toString("base64")}`);
  pay(call, input, call.address(6), trader, amountIn);
  pay(call, call.address(7), output, CPMM_AUTHORITY, amountOut);
}

export const cpmmProgram = serve({ swap_base_input: swapBaseInput });
