import { TokenInstruction } from "@solana/spl-token";
import { TransactionInstruction } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import {
  ASSOCIATED_TOKEN_PROGRAM,
  COMPUTE_BUDGET_PROGRAM,
  SYSTEM_PROGRAM,
  TOKEN_PROGRAMS,
  WRAPPED_SOL,
} from "../../../protocol/solana/programs";
import { keyOf } from "../../chain/encoding/addresses";
import { BLANK } from "../../chain/encoding/template";
import { type Mint, TOKEN_2022_ACCOUNT_BYTES } from "../../chain/tokens";
import { holdingOf, openHolding, planPoolSwap, wrappedSolOf } from "../token-instructions";
import type { SwapPlan, SwapRequest } from "../venue";
import { type Build, type BuiltInstruction, mintsOf } from "./client";
import { JUPITER_PROGRAM, readSwap } from "./swap-instruction";
import { unsafe } from "./unsafe";

const ALLOWED_PROGRAMS = [
  COMPUTE_BUDGET_PROGRAM,
  SYSTEM_PROGRAM,
  ASSOCIATED_TOKEN_PROGRAM,
  ...TOKEN_PROGRAMS,
  JUPITER_PROGRAM,
];
const SYSTEM_TRANSFER = 2;
const MOST_INTERMEDIATES = 3;
/** Enough for any route. The order's own limit comes from its simulation. */
const SIMULATION_UNITS = 1_400_000;

const addressesOf = ({ accounts }: BuiltInstruction): Address[] => accounts.map(({ pubkey }) => pubkey);

/** Whether it does no more than set the budget, open an account of the wallet's, or wrap or unwrap its SOL. */
function isHousekeeping(instruction: BuiltInstruction, wallet: Address): boolean {
  const { programId, data } = instruction;
  const [first, second, third, , , sixth = ""] = addressesOf(instruction);
  const wrapped = wrappedSolOf(wallet);
  if (programId === COMPUTE_BUDGET_PROGRAM) return true;
  if (programId === SYSTEM_PROGRAM) return data[0] === SYSTEM_TRANSFER && second === wrapped;
  if (programId === ASSOCIATED_TOKEN_PROGRAM) return third === wallet && TOKEN_PROGRAMS.includes(sixth);
  if (!TOKEN_PROGRAMS.includes(programId) || first !== wrapped) return false;
  return data[0] === TokenInstruction.SyncNative || (data[0] === TokenInstruction.CloseAccount && second === wallet);
}

function checkedSwap(built: BuiltInstruction, request: SwapRequest, mint: Mint): TransactionInstruction {
  const { side, wallet, amountIn } = request;
  const swap =
    built.programId === JUPITER_PROGRAM ? readSwap({ accounts: addressesOf(built), data: built.data }) : null;
  if (!swap) throw unsafe("its swap is of a kind whose minimum cannot be enforced");
  const holding = holdingOf(wallet, mint);
  const wrapped = wrappedSolOf(wallet);
  const [source, destination] = side === "buy" ? [wrapped, holding] : [holding, wrapped];
  const { inputMint, outputMint } = mintsOf(request);
  if (swap.inputMint !== inputMint || swap.outputMint !== outputMint) throw unsafe("it swaps other coins");
  if (swap.authority !== wallet || swap.source !== source) throw unsafe("it spends from another account");
  if (swap.destination !== destination) throw unsafe("it sends the proceeds to another account");
  if (swap.amountIn !== amountIn) throw unsafe("it swaps another amount");
  if (swap.takesFee) throw unsafe("it takes a fee that was not asked for");
  if (built.accounts.some(({ pubkey, isSigner }) => isSigner && pubkey !== wallet)) {
    throw unsafe("it needs someone else's signature");
  }
  return new TransactionInstruction({
    programId: keyOf(JUPITER_PROGRAM),
    keys: built.accounts.map((account) => ({ ...account, pubkey: keyOf(account.pubkey) })),
    data: swap.withAmounts(BLANK.amountIn, BLANK.minOut),
  });
}

/** Checks a build, and keeps only its swap. The instructions around that, and its amounts, are our own. */
export function planOf(build: Build, request: SwapRequest, mint: Mint): SwapPlan & { mostOpened: number[] } {
  const { side, wallet } = request;
  const around = [
    ...build.computeBudgetInstructions,
    ...build.setupInstructions,
    ...(build.cleanupInstruction ? [build.cleanupInstruction] : []),
    ...build.otherInstructions,
  ];
  const foreign = [...around, build.swapInstruction].find(({ programId }) => !ALLOWED_PROGRAMS.includes(programId));
  if (foreign) throw unsafe(`it calls the program ${foreign.programId}, which is not on the allow-list`);
  const stray = around.find((instruction) => !isHousekeeping(instruction, wallet));
  if (stray) throw unsafe(`it gives the program ${stray.programId} an instruction that a swap does not need`);

  // A route through other coins needs an account for each.
  const intermediates = around
    .filter(({ programId }) => programId === ASSOCIATED_TOKEN_PROGRAM)
    .map(addressesOf)
    .map(([, , , address = "", , program = ""]) => ({ address, program }))
    .filter(({ address }) => address !== mint.address && address !== WRAPPED_SOL);
  if (intermediates.length > MOST_INTERMEDIATES)
    throw unsafe(`it opens accounts for ${intermediates.length} other coins`);

  const plan = planPoolSwap(side, wallet, mint, checkedSwap(build.swapInstruction, request, mint), SIMULATION_UNITS);
  const sizes = intermediates.map(() => TOKEN_2022_ACCOUNT_BYTES);
  return {
    ...plan,
    instructions: [...intermediates.map((token) => openHolding(wallet, token)), ...plan.instructions],
    // The buy has usually opened them, so a sale is not refused for their rent. Its simulation shows what it needs.
    mayOpen: side === "buy" ? [...plan.mayOpen, ...sizes] : plan.mayOpen,
    mostOpened: [...plan.mayOpen, ...sizes],
  };
}
