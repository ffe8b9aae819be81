import { lookup } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";

// prettier-ignore
const NOT_PUBLIC = [
  "0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",
  "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3",
  "::/96", "64:ff9b::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fc00::/7", "fe80::/9", "ff00::/8",
];

const blocked = new BlockList();
const familyOf = (ip: string): "ipv4" | "ipv6" => (isIP(ip) === 6 ? "ipv6" : "ipv4");
for (const [network = "", prefix] of NOT_PUBLIC.map((range) => range.split("/"))) {
  blocked.addSubnet(network, Number(prefix), familyOf(network));
}

export function isPublicIp(ip: string): boolean {
  return isIP(ip) !== 0 && !blocked.check(ip, familyOf(ip));
}

/** Judges the addresses that the socket will really use, so a name cannot answer one way now and another later. */
export const publicLookup: LookupFunction = (hostname, options, done) => {
  lookup(hostname, { ...options, all: true }, (error, found) => {
    const first = error ? undefined : found[0];
    if (!first || !found.every(({ address }) => isPublicIp(address))) {
      return done(error ?? new Error("The host is not on the public internet"), "");
    }
    if (options.all) done(null, found);
    else done(null, first.address, first.family);
  });
};
