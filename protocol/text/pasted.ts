import { tidy } from "./fold";
import { addressesIn } from "./addresses";

const LINK = /^\W?(?:https?:\/\/\S|[\w.-]+\.[a-z]{2,}\/)/i;
/** In base58, or as the numbers of a keypair file. */
const KEY_OR_SIGNATURE = /[1-9A-HJ-NP-Za-km-z]{64}|(?:\d{1,3},\s*){31}/;
export const NO_ADDRESS_IN_IT = "That holds no Solana address.";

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
export const mayHoldKey = (text: string): boolean => KEY_OR_SIGNATURE.test(tidy(text));

/** Whether it is an address or a link, which the server looks up. Anything else is searched for as a name. */
export const isPasted = (text: string): boolean =>
  !mayHoldKey(text) && (LINK.test(tidy(text)) || addressesIn(text).length > 0);

/** Why a text that looks like an address is not one. "wait...what" is also a name, so ask once no coin has matched. */
export function mistakeIn(text: string): string | undefined {
  const tidied = tidy(text);
  return MISTAKES.find(([pattern]) => pattern.test(tidied))?.[1];
}
