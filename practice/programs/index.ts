import type { Launchpad } from "../../protocol/market/coin";
import type { Address } from "../../protocol/solana/address";
import {
  ASSOCIATED_TOKEN_PROGRAM,
  COMPUTE_BUDGET_PROGRAM,
  SYSTEM_PROGRAM,
  TOKEN_2022_PROGRAM,
  TOKEN_PROGRAM,
  WRAPPED_SOL,
} from "../../protocol/solana/programs";
import { type Account, rentExempt } from "../chain/accounts";
import type { Program } from "../chain/call";
import type { PracticeLaunchpad } from "./launchpad";
import { believeLaunchpad } from "./meteora/launchpad";
import { pumpLaunchpad } from "./pump/launchpad";
import { bonkLaunchpad, rayLaunchpad } from "./raydium/launchpads";
import { computeBudgetProgram, systemProgram } from "./system";
import { associatedTokenProgram, tokenProgram } from "./token";
import { mintData } from "./token-layouts";
import { exchangeProgram, USDC_EXCHANGE, usdcGenesis } from "./usdc";

export const launchpads = new Map<Launchpad, PracticeLaunchpad>([
  ["pump", pumpLaunchpad],
  ["bonk", bonkLaunchpad],
  ["ray", rayLaunchpad],
  ["believe", believeLaunchpad],
]);

export const programs = new Map<Address, Program>([
  [SYSTEM_PROGRAM, systemProgram],
  [COMPUTE_BUDGET_PROGRAM, computeBudgetProgram],
  [TOKEN_PROGRAM, tokenProgram],
  [TOKEN_2022_PROGRAM, tokenProgram],
  [ASSOCIATED_TOKEN_PROGRAM, associatedTokenProgram],
  [USDC_EXCHANGE, exchangeProgram],
  ...[...launchpads.values()].flatMap((launchpad) => launchpad.programs),
]);

let genesis: [Address, Account][] | undefined;

export function genesisAccounts(): [Address, Account][] {
  return (genesis ??= [
    [WRAPPED_SOL, rentExempt(TOKEN_PROGRAM, mintData(0n, 9))],
    ...usdcGenesis(),
    ...[...launchpads.values()].flatMap((launchpad) => launchpad.genesis()),
  ]);
}
