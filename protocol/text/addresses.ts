import { type Address, isAddress } from "../solana/address";
import { DOLLAR_MINTS, WRAPPED_SOL } from "../solana/programs";
import { inPlainLetters, withoutInvisibles } from "./fold";

const LONG_RUN = /(?<![A-Za-z\d\p{Default_Ignorable_Code_Point}])[A-Za-z\d\p{Default_Ignorable_Code_Point}]{32,}/gu;
/** From the host on, so that it finds a link with or without "https://". */
const HOST_AND_PATH = /(?<![\w.-])[\w-]+(?:\.[\w-]+)+[/?][!-+\--~]*/g;
const PERSON_IN_QUERY = /^[^=]*(?:ref|maker|wallet|owner|affiliate|invite)[^=]*=/i;

/** Every distinct address in a text, whether it stands alone or inside a link. */
export function addressesIn(text: string): Address[] {
  const candidates = (inPlainLetters(text).match(LONG_RUN) ?? []).flatMap((run) => {
    // An invisible character may sit inside an address, or be all that parts it from the next word.
    const joined = withoutInvisibles(run);
    return isAddress(joined) ? joined : run.split(/[^A-Za-z\d]/).filter(isAddress);
  });
  return [...new Set(candidates)];
}

const isMoney = (address: Address): boolean => address === WRAPPED_SOL || address in DOLLAR_MINTS;

/** A link names its coin first. What follows is its pool, a referrer or a wallet to look at. */
function subjectOf(link: string): Address[] {
  const [path = "", ...fields] = link.replace(/%[\da-f]{2}/gi, " ").split(/[?&#]/);
  const query = fields.filter((field) => !PERSON_IN_QUERY.test(field.slice(0, 32))).join(" ");
  const parts = [...path.split("/"), query].map(addressesIn);
  return parts.find((part) => !part.every(isMoney)) ?? parts.flat();
}

/** The addresses that a text offers as coins. Each may be a mint, or a coin's curve or pool. */
export function coinAddressesIn(text: string): Address[] {
  const addresses = addressesIn(text.replace(HOST_AND_PATH, (link) => ` ${subjectOf(link).join(" ")} `));
  // SOL and dollars are what a coin is paid with, so they count only when nothing else is named.
  return addresses.every(isMoney) ? addresses : addresses.filter((address) => !isMoney(address));
}
