import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { RECOVERY_PHRASE } from "../text/pasted";
import type { Typed } from "../trading/typed";

const SECRET_KEY_BYTES = 64;
const ADDRESS_BYTES = 32;
const LONGEST_TEXT = 1_000;
const NUMBER_LIST = /^\[?(\d+(?:,\d+)+),?\]?$/;

function readBytes(typed: string): Typed<Uint8Array> {
  if (RECOVERY_PHRASE.test(typed.trim())) {
    return { error: "This looks like a recovery phrase. Export the account's private key from your wallet app." };
  }
  // Pasted keys come wrapped, quoted or with invisible marks, none of which is ever part of a key.
  const text = typed.replace(/[\s\p{Cf}"'`‘’“”]/gu, "");
  if (text.length > LONGEST_TEXT) return { error: "This is too long to be a private key." };
  const numbers = NUMBER_LIST.exec(text)?.[1]?.split(",").map(Number);
  if (numbers?.some((number) => number > 255)) return { error: "Each number of a key must be from 0 to 255." };
  const bytes = numbers ? Uint8Array.from(numbers) : bs58.decodeUnsafe(text);
  return bytes ? { value: bytes } : { error: "A private key is base58 text, or a JSON array of 64 numbers." };
}

/** No error repeats any part of the text. */
export function readSecretKey(typed: string): Typed<Keypair> {
  const { value: bytes, error } = readBytes(typed);
  if (!bytes) return { error };
  // Any 32 bytes would pass for a seed, and give a wallet whose key is a public address.
  if (bytes.length === ADDRESS_BYTES) return { error: "This is probably a wallet's address, not its private key." };
  if (bytes.length !== SECRET_KEY_BYTES) {
    return { error: `A private key has ${SECRET_KEY_BYTES} bytes, and this has ${bytes.length}.` };
  }
  try {
    return { value: Keypair.fromSecretKey(bytes) };
  } catch {
    return { error: "The two halves of this key do not match. Check that it was copied exactly." };
  }
}
