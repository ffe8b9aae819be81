import type { Address } from "../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import type { AccountSource } from "../chain/accounts";
import { associatedAccount, derive } from "../chain/addresses";
import { type Call, ProgramError } from "../chain/call";
import { type Instruction, readonly, writable } from "../chain/message";
import { programOf } from "../programs/new-coin";
import { tokenBalance } from "../programs/token-layouts";
import { pay } from "../programs/token-swap";
import { USDC } from "../programs/usdc";
import { routeThroughUsdc, usdcRouteAccounts } from "./usdc-route";

export const JUPITER_PROGRAM = "JUP6LkbZbjS1jKKwapdHNy74zcZ3tLUZoi5QNyVTaV4";
const ROUTE_V2 = Buffer.from("bb64facc31c4af14", "hex");
const SLIPPAGE_EXCEEDED = 6_001;
const FEE_BPS = 25n;
const UNITS = 60_000;

export interface Swap {
  inputMint: Address;
  outputMint: Address;
  amount: bigint;
}

export const poolOf = (mint: Address): Address => derive(JUPITER_PROGRAM, Buffer.from("stand-in pool"), mint);
export const coinOf = ({ inputMint, outputMint }: Omit<Swap, "amount">): Address =>
  inputMint === WRAPPED_SOL ? outputMint : inputMint;
export const vaultOf = (accounts: AccountSource, coin: Address, mint: Address): Address =>
  associatedAccount(poolOf(coin), mint, mint === WRAPPED_SOL ? TOKEN_PROGRAM : programOf(accounts, mint));

export function reservesOf(accounts: AccountSource, swap: Omit<Swap, "amount">): [bigint, bigint] {
  const reserve = (mint: Address): bigint => tokenBalance(accounts, vaultOf(accounts, coinOf(swap), mint));
  return [reserve(swap.inputMint), reserve(swap.outputMint)];
}

/** Whether the stand-in has a made-up pool for the coin. */
export const isListed = (accounts: AccountSource, coin: Address): boolean =>
  tokenBalance(accounts, vaultOf(accounts, coin, coin)) > 0n;

export function quote(accounts: AccountSource, swap: Swap): bigint {
  const [reserveIn, reserveOut] = reservesOf(accounts, swap);
  const net = (swap.amount * (10_000n - FEE_BPS)) / 10_000n;
  return reserveIn === 0n ? 0n : (reserveOut * net) / (reserveIn + net);
}

/** Laid out as Jupiter's `route_v2`, with an empty plan. The route's accounts follow its ten. */
export function swapInstruction(
  accounts: AccountSource,
  swap: Swap,
  taker: Address,
  quoted: bigint,
  slippageBps: number,
): Instruction {
  const mints = [swap.inputMint, swap.outputMint];
  const coin = coinOf(swap);
  const route = isListed(accounts, coin)
    ? [readonly(poolOf(coin)), ...mints.map((mint) => writable(vaultOf(accounts, coin, mint)))]
    : usdcRouteAccounts(accounts, coin, taker, swap.outputMint === coin);
  const data = Buffer.concat([ROUTE_V2], 34);
  data.writeBigUInt64LE(swap.amount, 8);
  data.writeBigUInt64LE(quoted, 16);
  data.writeUInt16LE(slippageBps, 24);
  const events = derive(JUPITER_PROGRAM, Buffer.from("__event_authority"));
  return {
    program: JUPITER_PROGRAM,
    accounts: [
      { ...readonly(taker), signer: true },
      ...mints.map((mint) => writable(associatedAccount(taker, mint, programOf(accounts, mint)))),
      ...[...mints, ...mints.map((mint) => programOf(accounts, mint))].map(readonly),
      ...[JUPITER_PROGRAM, events, JUPITER_PROGRAM].map(readonly),
      ...route,
    ],
    data,
  };
}

/** A stand-in at Jupiter's address: a made-up constant-product pool for each coin, or two hops to a USDC coin. */
export function standInProgram(call: Call): void {
  const { data } = call.instruction;
  if (!data.subarray(0, 8).equals(ROUTE_V2)) throw new ProgramError("InvalidInstructionData");
  call.run.consume(UNITS);
  const taker = call.address(0);
  const source = call.address(1);
  const destination = call.address(2);
  const swap = { inputMint: call.address(3), outputMint: call.address(4), amount: data.readBigUInt64LE(8) };
  const coin = coinOf(swap);
  call.requireSigner(taker);
  const before = tokenBalance(call, destination);
  if (call.address(10) === USDC) {
    routeThroughUsdc(call, coin, taker, swap.outputMint === coin, swap.amount);
  } else {
    const amountOut = quote(call, swap);
    pay(call, source, vaultOf(call, coin, swap.inputMint), taker, swap.amount);
    pay(call, vaultOf(call, coin, swap.outputMint), destination, poolOf(coin), amountOut);
  }
  const minOut = (data.readBigUInt64LE(16) * BigInt(10_000 - data.readUInt16LE(24))) / 10_000n;
  if (tokenBalance(call, destination) - before < minOut) throw new ProgramError({ Custom: SLIPPAGE_EXCEEDED });
}
