import { RpcError } from "./encoding";

export const PROVIDER_NAMES = ["helius-free", "helius", "quicknode-trial", "chainstack-free"] as const;

/** A plan's limits, and the provider's own words and codes for refusing. A limit that is left out does not apply. */
export interface Provider {
  callsPerSecond?: number;
  sendsPerSecond?: number;
  accountsPerCall?: { most: number; refusal: RpcError };
  lacks?: { methods: string[]; refusal: RpcError };
  tooFast: RpcError;
  usedUp: RpcError;
}

const refusal = (status: number, code: number, message: string): RpcError =>
  Object.assign(new RpcError(code, message), { status });

/** With no provider chosen, the net has no limits, and refuses in Helius's words when it is told to. */
export const UNLIMITED: Provider = {
  tooFast: refusal(429, -32429, "rate limited"),
  usedUp: refusal(429, -32429, "max usage reached"),
};

export const PROVIDERS: Record<(typeof PROVIDER_NAMES)[number], Provider> = {
  "helius-free": { ...UNLIMITED, callsPerSecond: 10, sendsPerSecond: 1 },
  helius: { ...UNLIMITED, callsPerSecond: 50, sendsPerSecond: 5 },
  "quicknode-trial": {
    callsPerSecond: 15,
    accountsPerCall: {
      most: 5,
      refusal: refusal(413, -32615, "getMultipleAccounts is limited to a 5 range, upgrade from discover plan"),
    },
    tooFast: refusal(429, -32007, "15/second request limit reached - reduce calls per second or upgrade your account"),
    usedUp: refusal(429, -32003, "daily request limit reached - upgrade your account"),
  },
  "chainstack-free": {
    callsPerSecond: 25,
    lacks: {
      methods: ["getTokenAccountsByOwner", "getProgramAccounts", "getTokenLargestAccounts"],
      refusal: refusal(403, -32602, "Method requires plan upgrade"),
    },
    tooFast: refusal(429, -32005, "You've exceeded the RPS limit available on the current plan."),
    usedUp: refusal(403, -32005, "You've reached your monthly quota of Request Units (RUs)."),
  },
};
