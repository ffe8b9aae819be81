import bs58 from "bs58";

/** A Solana address in base58. */
export type Address = string;

const NO_LEADING_ZERO = /^[2-9A-HJ-NP-Za-km-z][1-9A-HJ-NP-Za-km-z]{42,43}$/;
/**
 * The least and greatest 32-byte numbers, in base58. Its digits sort as text does, so comparing with these avoids
 * decoding.
 */
const LEAST = "4uQeVj5tqViQh7yWWGStvkEG1Zmhx6uasJtWCJziofM";
const GREATEST = "JEKNVnkbo3jma5nREBBJCDoXFVeKkD56V3xKrvRmWxFG";

export function isAddress(text: string): boolean {
  if (NO_LEADING_ZERO.test(text)) return text.length === LEAST.length ? text >= LEAST : text <= GREATEST;
  return text.length >= 32 && text.length <= 44 && bs58.decodeUnsafe(text)?.length === 32;
}

export function shortAddress(address: Address): string {
  return `${address.slice(0, 4)}...${address.slice(-4)}`;
}
