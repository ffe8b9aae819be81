/**
 * Every launchpad, with the address of a coin's page there, up to the mint. It is apart from the schemas, to keep zod out
 * of the first paint.
 */
export const LAUNCHPAD_PAGES = {
  pump: "https://pump.fun/coin/",
  bonk: "https://letsbonk.fun/token/",
  believe: "https://believe.app/coin/",
  ray: "https://raydium.io/launchpad/token/?mint=",
  fourmeme: "https://four.meme/token/",
};

export const LAUNCHPADS = Object.keys(LAUNCHPAD_PAGES) as (keyof typeof LAUNCHPAD_PAGES)[];

/** fourmeme is on BNB Chain. */
export const TRADED_LAUNCHPADS = LAUNCHPADS.filter((name) => name !== "fourmeme");
