import type { PoolConfig, VirtualPool } from "@meteora-ag/dynamic-bonding-curve-sdk";
import type BN from "bn.js";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import { keyOf } from "../../chain/encoding/addresses";
import { addressAt, hasDiscriminator } from "../../chain/encoding/bytes";
import type { ChainAccount } from "../../chain/rpc";
import type { Accounts } from "../../chain/subscriptions/account-watcher";
import type { Mint } from "../../chain/tokens";
import { readAmong, search, settingsData } from "../find-accounts";
import { eventAccounts, inThenOut, readonly, signer, swapInstruction, writable } from "../instructions";
import { signerLabel } from "../labels";
import { fromBn, priceOfRoot, toBn } from "../maths";
import { fromWords, toWords } from "../pool-state";
import { holdingOf, planPoolSwap, wrappedSolOf } from "../token-instructions";
import type { Graduation, Pool, Quote, SwapPlan, Venue } from "../venue";
import { ChainTime, CLOCK_SYSVAR, restoreClock } from "./chain-time";
import { loadDbc } from "./sdk";
import { INSTRUCTIONS_SYSVAR, NOTHING, numeratorToBps, RATE_LIMITER, SWAP2, SWAP_MODE, toQuote } from "./terms";
import { accountsInHistory, graduatedPoolOf } from "./without-search";
import { divideUp, WHOLE_BPS } from "../../../protocol/solana/money";

export const DBC_PROGRAM = "dbcij3LWUppWqq96dh6gJWwBifmcGfLSB5D4DuSMaqN";
export const DBC_AUTHORITY = "FhVo3mqL8PW5pH5U2CN4XE33DokiyZnUwuGpH2hmHLuM";
const COMPUTE_UNITS = { buy: 160_000, sell: 130_000 };
const CURVE_BYTES = 424;
const MINT_AT = 136;
const TO_DAMM_V2 = 1;

function readCurve(account: ChainAccount | null | undefined, mint: Address): VirtualPool | null {
  if (account?.owner !== DBC_PROGRAM || account.data.length < CURVE_BYTES) return null;
  if (addressAt(account.data, MINT_AT) !== mint) return null;
  if (hasDiscriminator(account.data, "eddbb8172abda923")) {
    throw new Refusal("coin.unsupported", "This coin runs a program on every transfer, so it cannot be traded here.");
  }
  if (!hasDiscriminator(account.data, "d5e005d16245775c")) return null;
  return loadDbc().decode("virtualPool", account.data) as VirtualPool;
}

function graduationOf({ poolState }: VirtualPool, config: PoolConfig): Graduation {
  const { sdk } = loadDbc();
  const poolConfig = sdk.DAMM_V2_MIGRATION_FEE_ADDRESS[config.migrationFeeOption];
  if (config.migrationOption !== TO_DAMM_V2 || !poolConfig) {
    throw new Refusal("coin.unsupported", "This coin did not graduate to DAMM v2, so it cannot be traded here.");
  }
  const pool = sdk.deriveDammV2PoolAddress(poolConfig, poolState.baseMint, keyOf(WRAPPED_SOL));
  return { pool: pool.toBase58(), creator: poolState.creator.toBase58() };
}

function quote(curve: VirtualPool, config: PoolConfig, point: BN, side: Side, amountIn: bigint): Quote {
  if (amountIn <= 0n) return NOTHING;
  const { sdk } = loadDbc();
  const direction = side === "buy" ? sdk.TradeDirection.QuoteToBase : sdk.TradeDirection.BaseToQuote;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the SDK decodes its own enum as a number
  const mode = sdk.getFeeMode(config.collectFeeMode, direction, false);
  const result = sdk.getSwapResultFromPartialInput(curve, config, toBn(amountIn), mode, direction, point, false);
  const fees = [result.tradingFee, result.protocolFee];
  const quoted = toQuote(side, result.includedFeeInputAmount, result.outputAmount, fees, mode.feesOnInput);
  const left = amountIn - fromBn(result.includedFeeInputAmount);
  if (side === "buy") return { ...quoted, unspent: left };
  if (left === 0n) return quoted;
  // Only a paper holding is more than the curve has sold. A real one would have fetched at least the starting price.
  const gross = BigInt(Math.floor(Number(left) * priceOfRoot(fromBn(config.sqrtStartPrice))));
  const fee = divideUp(gross * BigInt(Math.ceil(feeBps(curve, config, point, 1n))), WHOLE_BPS);
  return { amountOut: quoted.amountOut + gross - fee, feeLamports: quoted.feeLamports + fee };
}

function feeBps({ poolState }: VirtualPool, { poolFees }: PoolConfig, point: BN, amountIn: bigint): number {
  const { getTotalFeeNumeratorFromIncludedFeeAmount: numeratorOf, TradeDirection } = loadDbc().sdk;
  const { volatilityTracker, activationPoint } = poolState;
  return numeratorToBps(
    numeratorOf(poolFees, volatilityTracker, point, activationPoint, toBn(amountIn), TradeDirection.QuoteToBase),
  );
}

function plan(
  address: Address,
  { poolState }: VirtualPool,
  config: PoolConfig,
  mint: Mint,
  side: Side,
  wallet: Address,
): SwapPlan {
  const noReferral = DBC_PROGRAM;
  const inspects = config.poolFees.baseFee.baseFeeMode === RATE_LIMITER || config.enableFirstSwapWithMinFee !== 0;
  const keys = [
    ...[DBC_AUTHORITY, poolState.config.toBase58()].map(readonly),
    ...[address, ...inThenOut(side, wrappedSolOf(wallet), holdingOf(wallet, mint))].map(writable),
    ...[poolState.baseVault, poolState.quoteVault].map((vault) => writable(vault.toBase58())),
    ...[mint.address, WRAPPED_SOL].map(readonly),
    signer(wallet),
    ...[mint.program, TOKEN_PROGRAM, noReferral].map(readonly),
    ...eventAccounts(DBC_PROGRAM),
    ...(inspects ? [INSTRUCTIONS_SYSVAR] : []),
  ];
  // An exact buy fails if it would pass the end of the curve. A partial fill is the same until then, and stops there.
  const mode = Buffer.of(side === "buy" ? SWAP_MODE.partialFill : SWAP_MODE.exactIn);
  return planPoolSwap(side, wallet, mint, swapInstruction(DBC_PROGRAM, SWAP2, keys, mode), COMPUTE_UNITS[side]);
}

export const dbcRoute: Venue["route"] = ({ rpc, clock, labels }) => {
  const time = new ChainTime(clock);
  return {
    async locate(mint, { named }) {
      // A curve's address depends on its config, and anyone can make one of those.
      const ofMint = (account: ChainAccount | null | undefined): VirtualPool | null => readCurve(account, mint.address);
      let [found] = await readAmong(rpc, named, ofMint);
      try {
        found ??= (await search(rpc, DBC_PROGRAM, [[MINT_AT, mint.address]], ofMint))[0];
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "chain.unavailable") throw error;
        const pool = await graduatedPoolOf(rpc, mint.address);
        if (pool) return { launchpad: null, accounts: [pool], graduation: { pool, creator: null }, read: () => null };
        [found] = await readAmong(rpc, await accountsInHistory(rpc, DBC_PROGRAM, mint.address), ofMint);
        if (!found) throw error;
      }
      if (!found) return null;
      const { address } = found;
      // A config never changes.
      const [configAccount, sysvar] = (await rpc.accounts([found.poolState.config.toBase58(), CLOCK_SYSVAR])).value;
      time.noteSysvar(sysvar);
      const configBytes = settingsData(configAccount);
      const config = loadDbc().decode("poolConfig", configBytes) as PoolConfig;
      const quoteMint = config.quoteMint.toBase58();
      if (quoteMint !== WRAPPED_SOL && found.poolState.isMigrated) {
        throw new Refusal("coin.unsupported", "This coin's pool is not quoted in SOL, so it cannot be traded here.");
      }
      const read = ([account]: Accounts, slot: number): Pool | null => {
        const curve = ofMint(account);
        if (!account || !curve || curve.poolState.quoteReserve.gte(config.migrationQuoteThreshold)) return null;
        const { creator, sqrtPrice, quoteReserve, activationPoint } = curve.poolState;
        const point = time.scheduleClock(slot, config.activationType, activationPoint);
        return {
          venue: "dbc",
          address,
          creator: creator.toBase58(),
          price: priceOfRoot(fromBn(sqrtPrice)),
          liquidity: Number(fromBn(quoteReserve)),
          progress: Number(fromBn(quoteReserve)) / Number(fromBn(config.migrationQuoteThreshold)),
          feeBps: (amountIn = 1n) => feeBps(curve, config, point(), amountIn),
          layout: () => address,
          quote: (side, amountIn) => quote(curve, config, point(), side, amountIn),
          plan: (side, wallet) => Promise.resolve(plan(address, curve, config, mint, side, wallet)),
          state: () => [
            ...point.state(),
            ...toWords(Buffer.concat([account.data.subarray(0, CURVE_BYTES), configBytes])),
          ],
        };
      };
      return {
        launchpad: signerLabel(labels, [found.poolState.creator.toBase58()]),
        accounts: [address],
        quoteMint,
        graduation: found.poolState.isMigrated ? graduationOf(found, config) : undefined,
        read,
      };
    },
  };
};

/** A replay restores thousands of one curve's states in a row, and the config is most of the work. */
let lastConfig: { bytes: Buffer; config: PoolConfig } | undefined;

export const restoreDbc: Venue["restore"] = (state, ageMs) => {
  const accounts = fromWords(state.slice(2));
  const curve = loadDbc().decode("virtualPool", accounts.subarray(0, CURVE_BYTES)) as VirtualPool;
  const bytes = accounts.subarray(CURVE_BYTES);
  if (!lastConfig?.bytes.equals(bytes))
    lastConfig = { bytes, config: loadDbc().decode("poolConfig", bytes) as PoolConfig };
  const { config } = lastConfig;
  const point = restoreClock(state, curve.poolState.activationPoint, ageMs);
  return {
    price: priceOfRoot(fromBn(curve.poolState.sqrtPrice)),
    feeBps: (amountIn = 1n) => feeBps(curve, config, point(), amountIn),
    quote: (side, amountIn) => quote(curve, config, point(), side, amountIn),
  };
};
