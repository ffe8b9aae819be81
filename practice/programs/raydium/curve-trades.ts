import { divideUp } from "../../../protocol/solana/money";
import { SYSTEM_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Call } from "../../chain/call";
import { type AccountMeta, type Instruction, readonly, signer, writable } from "../../chain/message";
import { emitEvent, eventAuthorityOf } from "../anchor";
import { createVault, programOf } from "../new-coin";
import { pay, type TokenSwap } from "../token-swap";
import {
  AUTHORITY,
  type Curve,
  curveLayout,
  curveOf,
  ERROR,
  feeVaultOf,
  globalLayout,
  LAUNCHLAB,
  platformLayout,
  STATUS,
} from "./curve-accounts";
import { failure, MILLION, pack, requireAccounts, tagOf } from "./layouts";

const UNITS = 60_000;

interface Fill {
  tokens: bigint;
  /** What the curve's reserves move by. */
  sol: bigint;
  fee: bigint;
}

function swapAccounts(
  curve: Curve,
  { tokenProgram, trader, isBuy, input, output }: Omit<TokenSwap, "amount">,
): AccountMeta[] {
  const holdings = isBuy ? [output, input] : [input, output];
  return [
    signer(trader),
    ...[AUTHORITY, curve.globalConfig, curve.platform].map(readonly),
    ...[curveOf(curve.baseMint), ...holdings, curve.baseVault, curve.quoteVault].map(writable),
    ...[curve.baseMint, WRAPPED_SOL, tokenProgram, TOKEN_PROGRAM].map(readonly),
    ...[eventAuthorityOf(LAUNCHLAB), LAUNCHLAB, SYSTEM_PROGRAM].map(readonly),
    ...[curve.platform, curve.creator].map(feeVaultOf).map(writable),
  ];
}

export function curveSwap(curve: Curve, swap: TokenSwap): Instruction {
  const data = pack(tagOf("global", swap.isBuy ? "buy_exact_in" : "sell_exact_in"), swap.amount, 0n, 0n);
  return { program: LAUNCHLAB, accounts: swapAccounts(curve, swap), data };
}

/** A buy that would pass the end of the curve takes what is left, and pays only for that. */
function fillOf(
  { virtualBase, virtualQuote, sold, raised, forSale }: Curve,
  rate: bigint,
  isBuy: boolean,
  amount: bigint,
): Fill {
  const base = virtualBase - sold;
  const quote = virtualQuote + raised;
  if (!isBuy) {
    if (amount > sold) throw failure(ERROR.invalidInput);
    const sol = (amount * quote) / (base + amount);
    return { tokens: amount, sol, fee: divideUp(sol * rate, MILLION) };
  }
  const sol = (amount * (MILLION - rate)) / MILLION;
  const tokens = (sol * base) / (quote + sol);
  if (sold + tokens <= forSale) return { tokens, sol, fee: amount - sol };
  const cost = divideUp((forSale - sold) * quote, virtualBase - forSale);
  return { tokens: forSale - sold, sol: cost, fee: divideUp(cost * rate, MILLION - rate) };
}

export function trade(call: Call, isBuy: boolean): void {
  call.run.consume(UNITS);
  const trader = call.address(0);
  const address = call.address(4);
  const holding = call.address(5);
  const wrapped = call.address(6);
  const curve = curveLayout.read(call, address);
  const { baseMint: mint, baseVault, quoteVault } = curve;
  const [input, output] = isBuy ? [wrapped, holding] : [holding, wrapped];
  requireAccounts(
    call,
    swapAccounts(curve, { mint, tokenProgram: programOf(call, mint), trader, isBuy, input, output }),
  );
  if (curve.status !== STATUS.funding)
    throw failure(curve.status === STATUS.migrated ? ERROR.migrated : ERROR.notApproved);

  const amount = call.instruction.data.readBigUInt64LE(8);
  const leastOut = call.instruction.data.readBigUInt64LE(16);
  const platform = platformLayout.read(call, curve.platform);
  const rate = globalLayout.read(call, curve.globalConfig).feeRate + platform.feeRate + platform.creatorRate;
  const { tokens, sol, fee } = fillOf(curve, rate, isBuy, amount);
  const [amountIn, amountOut] = isBuy ? [sol + fee, tokens] : [tokens, sol - fee];
  if (amountOut === 0n) throw failure(ERROR.invalidInput);
  if (amountOut < leastOut) throw failure(ERROR.exceededSlippage);

  const [sold, raised] = isBuy ? [curve.sold + tokens, curve.raised + sol] : [curve.sold - tokens, curve.raised - sol];
  const status = sold === curve.forSale ? STATUS.complete : STATUS.funding;
  call.setData(address, curveLayout.encode({ ...curve, sold, raised, status }));
  const platformFee = (fee * platform.feeRate) / rate;
  const creatorFee = (fee * platform.creatorRate) / rate;
  const reserves = pack(curve.forSale, curve.virtualBase, curve.virtualQuote, curve.sold, curve.raised, sold, raised);
  const fees = pack(fee - platformFee - creatorFee, platformFee, creatorFee, 0n);
  emitEvent(
    call,
    pack(tagOf("event", "TradeEvent"), address, reserves, amountIn, amountOut, fees, !isBuy, status, true),
  );

  pay(call, input, isBuy ? quoteVault : baseVault, trader, amountIn);
  pay(call, isBuy ? baseVault : quoteVault, output, AUTHORITY, amountOut);
  for (const [vault, share] of [
    [feeVaultOf(curve.platform), platformFee],
    [feeVaultOf(curve.creator), creatorFee],
  ] as const) {
    if (!call.get(vault)) createVault(call, trader, vault, WRAPPED_SOL, AUTHORITY);
    pay(call, quoteVault, vault, AUTHORITY, share);
  }
}
