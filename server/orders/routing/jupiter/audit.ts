import type { Address } from "../../../../protocol/solana/address";
import { solText, sum } from "../../../../protocol/solana/money";
import { SYSTEM_PROGRAM, TOKEN_PROGRAMS } from "../../../../protocol/solana/programs";
import { keyOf } from "../../../chain/encoding/addresses";
import { networkFee } from "../../../chain/encoding/template";
import type { ChainAccount } from "../../../chain/rpc";
import { type Mint, readTokenAccount, TOKEN_ACCOUNT_BYTES } from "../../../chain/tokens";
import type { SwapTerms } from "../../../execution/swap";
import { unsafe } from "../../../venues/jupiter/unsafe";
import { holdingOf, wrappedSolOf } from "../../../venues/token-instructions";
import { type AccountChange, isSame } from "./simulation";

/** In a token account: its mint and owner, then its delegate and state, then its allowance and close authority. */
const CONTROLS = [
  [0, 64],
  [72, 109],
  [121, TOKEN_ACCOUNT_BYTES],
] as const;
const OPTION_AT = { delegate: 72, closeAuthority: 129 };

const amountOf = (account: ChainAccount | null): bigint => readTokenAccount(account)?.amount ?? 0n;
const lamportsGained = ({ before, after }: AccountChange): bigint => (after?.lamports ?? 0n) - (before?.lamports ?? 0n);

/** Whether the account is still the wallet's, and has gained no delegate or close authority. */
function keepsControl({ before, after }: AccountChange, wallet: Address): boolean {
  if (!after || readTokenAccount(after)?.owner !== wallet) return false;
  if (!before || !readTokenAccount(before)) return Object.values(OPTION_AT).every((at) => after.data[at] === 0);
  return CONTROLS.every(([from, to]) => before.data.subarray(from, to).equals(after.data.subarray(from, to)));
}

function checkAccount(change: AccountChange, wallet: Address, holding: Address): void {
  const { address, before, after } = change;
  if (address === wallet) {
    if (after?.owner !== SYSTEM_PROGRAM || after.data.length > 0) throw unsafe("it would hand the wallet to a program");
  } else if (address === wrappedSolOf(wallet)) {
    if (after) throw unsafe("it would leave SOL wrapped");
  } else if (address === holding || [before, after].some((account) => readTokenAccount(account)?.owner === wallet)) {
    if (!keepsControl(change, wallet)) throw unsafe(`it would change who controls the token account ${address}`);
    const taken = lamportsGained(change) < 0n || (address !== holding && amountOf(after) < amountOf(before));
    if (taken) throw unsafe(`it would take from the wallet's token account ${address}`);
  } else if (before && TOKEN_PROGRAMS.includes(before.owner) && before.data.includes(keyOf(wallet).toBuffer())) {
    // The wallet is this mint's authority, or this account's delegate.
    const mayMint = before.data.subarray(4, 36).equals(keyOf(wallet).toBuffer());
    if (!isSame(before, after) && (mayMint || readTokenAccount(before))) {
      throw unsafe(`it would use the wallet's authority over ${address}`);
    }
  }
}

/**
 * Throws unless a simulation did what the order says and nothing else to the wallet. Returns the rent that it put
 * into new accounts, which may be at most `mostRent`.
 */
export function audit(
  changes: AccountChange[],
  wallet: Address,
  mint: Mint,
  { side, amountIn, minOut, priorityFee, tip, platformFee }: SwapTerms,
  mostRent: bigint,
): bigint {
  const holding = holdingOf(wallet, mint);
  const wrapped = wrappedSolOf(wallet);
  for (const change of changes) checkAccount(change, wallet, holding);

  const held = changes.find(({ address }) => address === holding);
  const tokens = held ? amountOf(held.after) - amountOf(held.before) : 0n;
  if (side === "buy" && tokens < minOut)
    throw unsafe(`it would deliver ${tokens} units, below the minimum of ${minOut}`);
  if (side === "sell" && -tokens !== amountIn) throw unsafe(`it would sell ${-tokens} units instead of ${amountIn}`);

  const rent = sum(
    changes.filter(({ before, after }) => !before?.data.length && after?.data.length).map(lamportsGained),
  );
  if (rent > mostRent) throw unsafe(`it would put ${solText(rent)} into new accounts`);
  const gained = sum(changes.filter(({ address }) => address === wallet || address === wrapped).map(lamportsGained));
  const owed = (side === "buy" ? -amountIn : minOut) - networkFee(priorityFee) - tip - platformFee - rent;
  if (gained < owed) throw unsafe(`it would leave the wallet ${solText(owed - gained)} short of what the order allows`);
  return rent;
}
