import type { Mint } from "../../chain/tokens";

/** What a mint lets its issuer do to holders. */
export interface MintTraits {
  canMint: boolean;
  canFreeze: boolean;
  canSeize: boolean;
  canPause: boolean;
  hasHook: boolean;
  nonTransferable: boolean;
  transferFeeBps: number;
}

export const NO_POWERS: MintTraits = {
  canMint: false,
  canFreeze: false,
  canSeize: false,
  canPause: false,
  hasHook: false,
  nonTransferable: false,
  transferFeeBps: 0,
};

const EXTENSION = { transferFee: 1, nonTransferable: 9, permanentDelegate: 12, transferHook: 14, pausable: 26 };
/** The fee in force, and the one that replaces it in a later epoch. */
const FEE_OFFSETS = [88, 106];

const namesAnyone = (data: Buffer | undefined): boolean => data?.some((byte) => byte !== 0) ?? false;

export function traitsOf({ canMint, canFreeze, extensions }: Mint): MintTraits {
  const fee = extensions.get(EXTENSION.transferFee);
  const fees = FEE_OFFSETS.map((offset) => (fee && offset + 2 <= fee.length ? fee.readUInt16LE(offset) : 0));
  return {
    canMint,
    canFreeze,
    canSeize: namesAnyone(extensions.get(EXTENSION.permanentDelegate)),
    canPause: namesAnyone(extensions.get(EXTENSION.pausable)),
    // An authority with no program yet can add one at any time.
    hasHook: namesAnyone(extensions.get(EXTENSION.transferHook)),
    nonTransferable: extensions.has(EXTENSION.nonTransferable),
    transferFeeBps: Math.max(...fees),
  };
}
