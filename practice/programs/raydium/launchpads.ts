import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { AccountSource } from "../../chain/accounts";
import type { CoinState, PracticeLaunchpad } from "../launchpad";
import { metadataOf, programOf } from "../new-coin";
import { tradesThrough } from "../token-swap";
import {
  CPMM,
  cpmmGenesis,
  cpmmPoolOf,
  cpmmProgram,
  cpmmReserve,
  cpmmSwap,
  cpmmVaultOf,
  sparePoolOf,
  usualPoolOf,
} from "./cpmm";
import {
  BONK_PLATFORM,
  curveLayout,
  curveOf,
  feeVaultOf,
  LAUNCHLAB,
  launchLabGenesis,
  RAY_PLATFORM,
  STATUS,
  vaultOf,
} from "./curve-accounts";
import { launchInstruction, launchLabProgram, migrateInstruction } from "./curve-program";
import { curveSwap } from "./curve-trades";

function state(accounts: AccountSource, mint: Address): CoinState {
  const { status, virtualBase, virtualQuote, sold, raised, forSale } = curveLayout.read(accounts, curveOf(mint));
  if (status === STATUS.migrated) {
    const reserve = (held: Address): number => Number(cpmmReserve(accounts, cpmmPoolOf(accounts, mint), held));
    return { stage: "pool", price: reserve(WRAPPED_SOL) / reserve(mint), sold: 1 };
  }
  return {
    stage: status === STATUS.funding ? "curve" : "complete",
    price: Number(virtualQuote + raised) / Number(virtualBase - sold),
    sold: Number(sold) / Number(forSale),
  };
}

const onPlatform = (platform: Address, feeRate: bigint): PracticeLaunchpad => ({
  programs: [
    [LAUNCHLAB, launchLabProgram],
    [CPMM, cpmmProgram],
  ],
  genesis: () => [...launchLabGenesis(platform, feeRate), ...cpmmGenesis()],
  state,
  accountsOf: (mint) => [
    curveOf(mint),
    vaultOf(curveOf(mint), WRAPPED_SOL),
    usualPoolOf(mint),
    cpmmVaultOf(usualPoolOf(mint), WRAPPED_SOL),
    metadataOf(mint),
  ],
  feeAccountsOf: (_accounts, _coin, wallets) => wallets.map(feeVaultOf),
  launch: (_, launch) => [launchInstruction(platform, launch)],
  ...tradesThrough((accounts, swap) => {
    const curve = curveLayout.read(accounts, curveOf(swap.mint));
    return curve.status === STATUS.migrated ? cpmmSwap(cpmmPoolOf(accounts, swap.mint), swap) : curveSwap(curve, swap);
  }),
  migrate: (accounts, mint, payer) => {
    const pool = accounts.get(usualPoolOf(mint)) ? sparePoolOf(mint) : usualPoolOf(mint);
    return [migrateInstruction(curveLayout.read(accounts, curveOf(mint)), pool, programOf(accounts, mint), payer)];
  },
});

export const bonkLaunchpad = onPlatform(BONK_PLATFORM, 10_000n);
export const rayLaunchpad = onPlatform(RAY_PLATFORM, 7_500n);
