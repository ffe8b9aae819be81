const CID = "(Qm[1-9A-HJ-NP-Za-km-z]{44}|b[a-z2-7]{58,})";
const SUBPATH = "((?:/(?!\\.)[\\w.-]+)*)";
const IPFS_FORMS = [
  new RegExp(`^ipfs://(?:ipfs/)?${CID}${SUBPATH}`),
  new RegExp(`^https?://[^/]+/ipfs/${CID}${SUBPATH}`),
  new RegExp(`^https?://${CID}\\.ipfs\\.[^/]+${SUBPATH}`),
];

/** The CID and the path under it, or null if the address is not of IPFS content. */
export function ipfsPathOf(uri: string): string | null {
  const [, cid, subpath = ""] = IPFS_FORMS.map((form) => form.exec(uri)).find(Boolean) ?? [];
  return cid ? cid + subpath : null;
}

/** The gateway's query is kept, since paid ones take their key there. */
export function ipfsUrl(gateway: string, path: string): URL {
  const url = new URL(gateway);
  url.pathname = `${url.pathname.replace(/(\/ipfs)?\/*$/, "")}/ipfs/${path}`;
  return url;
}

/** Some gateways, Kubo among them, serve each file from `<cid>.ipfs.<host>`. This is the origin without that prefix. */
export const gatewayOriginOf = ({ origin }: URL): string => origin.replace(/\/\/\w+\.ipfs\./, "//");
