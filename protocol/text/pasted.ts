import { postIdIn } from "../posts/post-facts";
import type { Typed } from "../trading/typed";
import { tidy } from "./fold";
import { addressesIn, coinAddressesIn } from "./addresses";

const LINK = /^\W?(?:https?:\/\/\S|[\w.-]+\.[a-z]{2,}\/)/i;
/** In base58, or as the numbers of a keypair file. */
const KEY_OR_SIGNATURE = /[1-9A-HJ-NP-Za-km-z]{64}|(?:\d{1,3},\s*){31}/;
/** A whole key in hex or base64, or in base58 that has been wrapped over lines. */
const KEY_WITHOUT_SPACES = /^(?:(?:0x)?[\da-f]{64,128}|[\w+/-]{86,88}={0,2}|[\w+/-]{43}=)$/i;
export const RECOVERY_PHRASE = /^([a-z]{3,8}\s+){11,23}[a-z]{3,8}$/i;
export const LOWER_CASED_LINK = /dexscreener\.com\/solana\/([a-z\d]{32,44})(?![A-Za-z\d])/;
export const NO_ADDRESS_IN_IT = "That holds no Solana address.";
export const SEVERAL_ADDRESSES = "That holds several addresses. Paste one.";
const MAY_BE_SECRET = "That could be a private key or a recovery phrase, so it was not sent anywhere.";

const MISTAKES: [RegExp, string][] = [
  [
    /\b0x[\da-f]{40}/i,
    "That address is on another chain, such as Ethereum or BNB Chain. Only Solana coins trade here.",
  ],
  [KEY_OR_SIGNATURE, "That is a transaction's signature or a private key, not a coin's address."],
  [/\w{3}\.{2,4}\w{3}/, "That address has been shortened. Copy the whole of it."],
  [/^\w{30,}$/, `${NO_ADDRESS_IN_IT} A character may be missing, extra or mistyped.`],
];

/** Such a text must never be sent anywhere as a search. */
export function mayHoldKey(text: string): boolean {
  const tidied = tidy(text);
  // Wallets number a phrase's words, and people put commas between them.
  const words = tidied.replace(/(?<![a-z\d])\d{1,2}[.)]?|[,"']/gi, " ").trim();
  return (
    KEY_OR_SIGNATURE.test(tidied) ||
    KEY_WITHOUT_SPACES.test(tidied.replace(/[\s"']/g, "")) ||
    RECOVERY_PHRASE.test(words)
  );
}

/** Whether it is an address or a link, which the server looks up. Anything else is searched for as a name. */
export const isPasted = (text: string): boolean =>
  !mayHoldKey(text) && (LINK.test(tidy(text)) || addressesIn(text).length > 0);

/** Why a text that looks like an address is not one. "wait...what" is also a name, so ask once no coin has matched. */
export function mistakeIn(text: string): string | undefined {
  const tidied = tidy(text);
  if (mayHoldKey(text) && !KEY_OR_SIGNATURE.test(tidied)) return MAY_BE_SECRET;
  return MISTAKES.find(([pattern]) => pattern.test(tidied))?.[1];
}

/** The one address or link in a pasted text. Only that is sent to the server, since a clipboard can hold anything. */
export function readPasted(text: string): Typed<string> {
  const tidied = tidy(text);
  if (mayHoldKey(text)) return { error: mistakeIn(text) ?? MAY_BE_SECRET };
  const [lowerCased] = LOWER_CASED_LINK.exec(tidied) ?? [];
  const [address, another] = coinAddressesIn(text);
  if (another && !lowerCased) return { error: SEVERAL_ADDRESSES };
  const postLink = tidied.split(/[\s<>()"'?#]+/).find((word) => postIdIn(word) !== null);
  const value = lowerCased ?? address ?? postLink;
  return value
    ? { value }
    : { error: mistakeIn(text) ?? "That holds no Solana address, and no link to a coin or a post." };
}
