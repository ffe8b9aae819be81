import type { FeeConfig, GlobalConfig, Pool } from "@pump-fun/pump-swap-sdk";
import { MintLayout } from "@solana/spl-token";
import { PublicKey } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { TOKEN_PROGRAM } from "../../../protocol/solana/programs";
import { derive } from "../../chain/addresses";
import { type AnchorCall, fromBn, toBn } from "../anchor";
import { transferTokens } from "../token";
import { tokenAccountData, tokenBalance } from "../token-layouts";
import { moneyOf } from "../usdc";
import { claimPoolCashback } from "./cashback";
import { ensureVolumeAccumulator, isAmong } from "./fees";
import { feeOn } from "./maths";
import { poolSdk, pumpSwap } from "./sdk";

const UNITS = 78_000;

/** What the SDK's quote functions take, besides the amount. */
type Market = Omit<Parameters<typeof poolSdk.buyQuoteInput>[0], "quote">;

interface Swap extends AnchorCall {
  isBuy: boolean;
  pool: Pool;
  market: Market;
  rates: { lp: bigint; protocol: bigint; creator: bigint };
  buybackAccount: Address;
  creatorFeeAccount: { address: Address; owner: Address };
}

export const poolV2Of = (mint: Address): Address => derive(pumpSwap.id, Buffer.from("pool-v2"), mint);
export const poolAccumulatorOf = (user: Address): Address =>
  derive(pumpSwap.id, Buffer.from("user_volume_accumulator"), user);

function begin(anchorCall: AnchorCall, isBuy: boolean): Swap {
  const { call, at } = anchorCall;
  call.run.consume(UNITS);
  const pool = pumpSwap.read<Pool>(call, at("pool"));
  const globalConfig = pumpSwap.read<GlobalConfig>(call, at("globalConfig"));
  const expect = (address: Address | undefined, allowed: PublicKey[], error: string): void => {
    if (!isAmong(address, allowed)) throw pumpSwap.error(error);
  };
  expect(at("baseMint"), [pool.baseMint], "invalidBaseMint");
  expect(at("quoteMint"), [pool.quoteMint], "invalidQuoteMint");
  expect(at("poolBaseTokenAccount"), [pool.poolBaseTokenAccount], "invalidPoolBaseTokenAccount");
  expect(at("poolQuoteTokenAccount"), [pool.poolQuoteTokenAccount], "invalidPoolQuoteTokenAccount");
  const mayhemRecipients = [globalConfig.reservedFeeRecipient, ...globalConfig.reservedFeeRecipients];
  const recipients = pool.isMayhemMode ? mayhemRecipients : globalConfig.protocolFeeRecipients;
  expect(at("protocolFeeRecipient"), recipients, "invalidProtocolFeeRecipient");

  const remaining = [...anchorCall.remaining];
  const take = (expected: Address, error: string): void => {
    if (remaining.shift() !== expected) throw pumpSwap.error(error);
  };
  const accumulator = poolAccumulatorOf(at("user"));
  const quoteAccountOf = (owner: Address): Address => moneyOf(owner, at("quoteMint"));
  const hasCreator = !pool.coinCreator.equals(PublicKey.default);
  if (pool.isCashbackCoin) take(quoteAccountOf(accumulator), "invalidCashbackAccumulatorAta");
  if (pool.isCashbackCoin && !isBuy) take(accumulator, "invalidCashbackAccumulator");
  if (hasCreator) take(poolV2Of(at("baseMint")), "invalidPoolV2");
  const buybackRecipient = remaining.shift() ?? "";
  expect(buybackRecipient || undefined, globalConfig.buybackFeeRecipients, "buybackFeeRecipientNotAuthorized");
  take(quoteAccountOf(buybackRecipient), "buybackFeeRecipientMissing");

  const baseMintAccount = MintLayout.decode(call.get(at("baseMint"))?.data ?? Buffer.alloc(0));
  const market: Market = {
    ...pool,
    slippage: 0,
    globalConfig,
    baseMintAccount,
    feeConfig: pumpSwap.read<FeeConfig>(call, at("feeConfig")),
    baseReserve: toBn(tokenBalance(call, at("poolBaseTokenAccount"))),
    quoteReserve: toBn(tokenBalance(call, at("poolQuoteTokenAccount"))),
  };
  const fees = poolSdk.computeFeesBps({
    ...market,
    baseMintSupply: toBn(baseMintAccount.supply),
    quoteReserve: market.quoteReserve.add(pool.virtualQuoteReserves),
  });
  const creatorFeeOwner = pool.isCashbackCoin ? accumulator : at("coinCreatorVaultAuthority");
  return {
    ...anchorCall,
    isBuy,
    pool,
    market,
    rates: {
      lp: fromBn(fees.lpFeeBps),
      protocol: fromBn(fees.protocolFeeBps),
      creator: hasCreator ? fromBn(fees.creatorFeeBps) : 0n,
    },
    buybackAccount: quoteAccountOf(buybackRecipient),
    creatorFeeAccount: { address: quoteAccountOf(creatorFeeOwner), owner: creatorFeeOwner },
  };
}

/** `quote` is the amount before any fee. */
function settle(swap: Swap, ixName: string, base: bigint, quote: bigint): void {
  const { call, at, isBuy, pool, market, rates, creatorFeeAccount } = swap;
  if (base === 0n) throw pumpSwap.error("zeroBaseAmount");
  const lpFee = feeOn(quote, rates.lp);
  const protocolFee = feeOn(quote, rates.protocol);
  const creatorFee = feeOn(quote, rates.creator);
  const buybackFee = (protocolFee * fromBn(market.globalConfig.buybackBasisPoints)) / 10_000n;
  const user = { owner: at("user"), base: at("userBaseTokenAccount"), quote: at("userQuoteTokenAccount") };
  const vault = { owner: at("pool"), base: at("poolBaseTokenAccount"), quote: at("poolQuoteTokenAccount") };
  const [payer, seller] = isBuy ? [user, vault] : [vault, user];
  const pay = (to: Address, amount: bigint): void => {
    if (amount > 0n) call.invoke(transferTokens(TOKEN_PROGRAM, payer.quote, to, payer.owner, amount));
  };

  if (isBuy) ensureVolumeAccumulator(pumpSwap, swap);
  if (creatorFee > 0n && !call.get(creatorFeeAccount.address)) {
    const data = tokenAccountData(TOKEN_PROGRAM, at("quoteMint"), creatorFeeAccount.owner);
    call.create(user.owner, creatorFeeAccount.address, TOKEN_PROGRAM, data);
  }
  const userTotal = isBuy ? quote + lpFee + protocolFee + creatorFee : quote - lpFee - protocolFee - creatorFee;
  call.invoke(transferTokens(at("baseTokenProgram"), seller.base, payer.base, seller.owner, base));
  pay(seller.quote, isBuy ? quote + lpFee : userTotal);
  pay(at("protocolFeeRecipientTokenAccount"), protocolFee - buybackFee);
  pay(swap.buybackAccount, buybackFee);
  pay(creatorFeeAccount.address, creatorFee);

  // The real program exchanges these two fields in an exact-in buy.
  const [quoteAmountIn, userQuoteAmountIn] = ixName === "buy" ? [quote, userTotal] : [userTotal, quote];
  const amounts = isBuy
    ? { ixName, baseAmountOut: base, quoteAmountIn, userQuoteAmountIn, quoteAmountInWithLpFee: quote + lpFee }
    : {
        baseAmountIn: base,
        quoteAmountOut: quote,
        userQuoteAmountOut: userTotal,
        quoteAmountOutWithoutLpFee: quote - lpFee,
      };
  pumpSwap.emit(call, isBuy ? "buyEvent" : "sellEvent", {
    ...amounts,
    timestamp: BigInt(call.run.unixTime),
    pool: vault.owner,
    user: user.owner,
    userBaseTokenAccount: user.base,
    userQuoteTokenAccount: user.quote,
    poolBaseTokenReserves: market.baseReserve,
    poolQuoteTokenReserves: market.quoteReserve,
    virtualQuoteReserves: pool.virtualQuoteReserves,
    baseSupply: market.baseMintAccount.supply,
    lpFeeBasisPoints: rates.lp,
    lpFee,
    protocolFeeBasisPoints: rates.protocol,
    protocolFee,
    protocolFeeRecipient: at("protocolFeeRecipient"),
    protocolFeeRecipientTokenAccount: at("protocolFeeRecipientTokenAccount"),
    buybackFeeBasisPoints: market.globalConfig.buybackBasisPoints,
    buybackFee,
    coinCreator: pool.coinCreator,
    ...(pool.isCashbackCoin
      ? { cashbackFeeBasisPoints: rates.creator, cashback: creatorFee }
      : { coinCreatorFeeBasisPoints: rates.creator, coinCreatorFee: creatorFee }),
  });
}

function buy(anchorCall: AnchorCall): void {
  const swap = begin(anchorCall, true);
  const base = fromBn(swap.args.baseAmountOut);
  if (base >= fromBn(swap.market.baseReserve)) throw pumpSwap.error("buyMoreBaseAmountThanPoolReserves");
  const quote = poolSdk.buyBaseInput({ ...swap.market, base: toBn(base) });
  if (fromBn(quote.uiQuote) > fromBn(swap.args.maxQuoteAmountIn)) throw pumpSwap.error("exceededSlippage");
  settle(swap, "buy", base, fromBn(quote.internalQuoteAmount));
}

function buyExactQuoteIn(anchorCall: AnchorCall): void {
  const swap = begin(anchorCall, true);
  const quote = poolSdk.buyQuoteInput({ ...swap.market, quote: toBn(fromBn(swap.args.spendableQuoteIn)) });
  if (quote.internalQuoteWithoutFees.lten(1)) throw pumpSwap.error("zeroQuoteAmount");
  if (fromBn(quote.base) < fromBn(swap.args.minBaseAmountOut)) throw pumpSwap.error("buySlippageBelowMinBaseAmountOut");
  settle(swap, "buy_exact_quote_in", fromBn(quote.base), fromBn(quote.internalQuoteWithoutFees));
}

function sell(anchorCall: AnchorCall): void {
  const swap = begin(anchorCall, false);
  const base = fromBn(swap.args.baseAmountIn);
  let quote: ReturnType<typeof poolSdk.sellBaseInput>;
  try {
    quote = poolSdk.sellBaseInput({ ...swap.market, base: toBn(base) });
  } catch {
    throw pumpSwap.error("insufficientRealQuoteReserves");
  }
  if (fromBn(quote.uiQuote) < fromBn(swap.args.minQuoteAmountOut)) throw pumpSwap.error("exceededSlippage");
  settle(swap, "sell", base, fromBn(quote.internalQuoteAmountOut));
}

function extendAccount({ call, at }: AnchorCall): void {
  const data = call.get(at("account"))?.data ?? Buffer.alloc(0);
  const size = Math.max(data.length, poolSdk.POOL_ACCOUNT_NEW_SIZE);
  call.topUp(at("user"), at("account"), size);
  call.setData(at("account"), Buffer.concat([data], size));
}

export const poolProgram = pumpSwap.serve({
  buy,
  buyExactQuoteIn,
  sell,
  extendAccount,
  claimCashback: claimPoolCashback,
});
