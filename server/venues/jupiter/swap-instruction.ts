import type { Address } from "../../../protocol/solana/address";
import type { ChainInstruction } from "../../chain/encoding/transaction";

export const JUPITER_PROGRAM = "JUP6LkbZbjS1jKKwapdHNy74zcZ3tLUZoi5QNyVTaV4";
export const JUPITER_SLIPPAGE_ERROR = 6_001;

/**
 * By discriminator: where the amounts start, and the positions of the accounts. The older `route` instructions are
 * left out: their amounts follow a field of unknown length, so fake amounts could be passed off as the real ones.
 */
const LAYOUTS: Partial<Record<string, { amountsAt: number; accounts: number[]; redirect?: number }>> = {
  // route_v2
  bb64facc31c4af14: { amountsAt: 8, accounts: [0, 1, 2, 3, 4], redirect: 7 },
  // shared_accounts_route_v2
  d19853937cfed8e9: { amountsAt: 9, accounts: [1, 2, 5, 6, 7] },
};
const FIELD = { quotedOut: 8, slippageBps: 16, platformFeeBps: 18, surplusFeeBps: 20, end: 22 };

interface SwapInstruction {
  authority: Address | undefined;
  source: Address | undefined;
  /** Where the proceeds really go. */
  destination: Address | undefined;
  inputMint: Address | undefined;
  outputMint: Address | undefined;
  amountIn: bigint;
  takesFee: boolean;
  /** The same swap, which the program fails unless it returns `minOut`. */
  withAmounts(amountIn: bigint, minOut: bigint): Buffer;
}

/** Null for anything but an exact-in swap of a known layout. */
export function readSwap({ accounts, data }: Pick<ChainInstruction, "accounts" | "data">): SwapInstruction | null {
  const layout = LAYOUTS[data.toString("hex", 0, 8)];
  if (!layout || data.length < layout.amountsAt + FIELD.end) return null;
  const at = layout.amountsAt;
  const [authority, source, destination, inputMint, outputMint] = layout.accounts.map((position) => accounts[position]);
  // An optional account that is left out is given as the program itself.
  const redirect = layout.redirect === undefined ? JUPITER_PROGRAM : accounts[layout.redirect];
  return {
    authority,
    source,
    destination: redirect === JUPITER_PROGRAM ? destination : redirect,
    inputMint,
    outputMint,
    amountIn: data.readBigUInt64LE(at),
    takesFee: data.readUInt16LE(at + FIELD.platformFeeBps) + data.readUInt16LE(at + FIELD.surplusFeeBps) > 0,
    withAmounts(amountIn, minOut) {
      const patched = Buffer.from(data);
      patched.writeBigUInt64LE(amountIn, at);
      patched.writeBigUInt64LE(minOut, at + FIELD.quotedOut);
      patched.writeUInt16LE(0, at + FIELD.slippageBps);
      return patched;
    },
  };
}
