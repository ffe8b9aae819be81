import { isIP } from "node:net";
import { Agent, request } from "undici";
import { Signal } from "../../protocol/signal";
import { isPublicIp, publicLookup } from "./public-addresses";

export interface Download {
  type: string;
  body: Buffer;
}

const TIMEOUT_MS = 6_000;
const MOST_REDIRECTS = 3;
const CID = "(Qm[1-9A-HJ-NP-Za-km-z]{44}|b[a-z2-7]{58,})";
const SUBPATH = "((?:/(?!\\.)[\\w.-]+)*)";
const IPFS_FORMS = [
  new RegExp(`^ipfs://(?:ipfs/)?${CID}${SUBPATH}`),
  new RegExp(`^https?://[^/]+/ipfs/${CID}${SUBPATH}`),
  new RegExp(`^https?://${CID}\\.ipfs\\.[^/]+${SUBPATH}`),
];

function ipfsPathOf(uri: string): string | null {
  const [, cid, subpath = ""] = IPFS_FORMS.map((form) => form.exec(uri)).find(Boolean) ?? [];
  return cid ? cid + subpath : null;
}

export const ipfsUrl = (gateway: string, path: string): URL =>
  new URL(`${gateway.replace(/(\/ipfs)?\/*$/, "")}/ipfs/${path}`);

/** The file is at fault, and not its host. */
class BadContent extends Error {}
const NO_SUCH_CONTENT = [400, 404, 410, 422, 451];

/** Fetches what strangers point at, within limits on size, time and redirects, and never from a private address. */
export class UntrustedWeb {
  /** After each fetch from IPFS: whether any gateway was in working order. */
  readonly gatewayAnswered = new Signal<boolean>();
  private readonly toGateways = new Agent();
  private readonly toStrangers = new Agent({ connect: { lookup: publicLookup } });

  /** IPFS content comes from these, whichever gateway its address names. Only they may be private. */
  constructor(
    private readonly gateways: readonly string[],
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  async fetch(uri: string, mostBytes: number): Promise<Download> {
    const path = ipfsPathOf(uri.trim());
    if (!path) return this.download(new URL(uri.trim()), false, mostBytes);
    let failure: unknown = new Error("No IPFS gateway is set");
    let answered = false;
    for (const gateway of this.gateways) {
      try {
        const download = await this.download(ipfsUrl(gateway, path), true, mostBytes);
        this.gatewayAnswered.emit(true);
        return download;
      } catch (error) {
        failure = error;
        answered ||= error instanceof BadContent;
      }
    }
    if (this.gateways.length > 0) this.gatewayAnswered.emit(answered);
    throw failure;
  }

  async close(): Promise<void> {
    await Promise.all([this.toGateways.destroy(), this.toStrangers.destroy()]);
  }

  private async download(start: URL, fromGateway: boolean, mostBytes: number): Promise<Download> {
    const signal = AbortSignal.timeout(this.timeoutMs);
    let url = start;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const trusted = fromGateway && url.origin === start.origin;
      const host = url.hostname.replace(/^\[|\]$/g, "");
      if (!/^https?:$/.test(url.protocol)) throw new Error("Only http and https addresses are fetched");
      if (!trusted && isIP(host) && !isPublicIp(host)) throw new Error("The host is not on the public internet");

      const dispatcher = trusted ? this.toGateways : this.toStrangers;
      const { statusCode, headers, body } = await request(url, { dispatcher, signal });
      if (statusCode === 200)
        return { type: String(headers["content-type"] ?? ""), body: await readUpTo(body, mostBytes) };
      await body.dump();
      if (NO_SUCH_CONTENT.includes(statusCode)) throw new BadContent(`The host answered ${statusCode}`);
      if (statusCode < 300 || statusCode >= 400 || !headers.location)
        throw new Error(`The host answered ${statusCode}`);
      url = new URL(String(headers.location), url);
    }
    throw new Error("The host redirected too often");
  }
}

async function readUpTo(body: AsyncIterable<Buffer>, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    if ((size += chunk.length) > mostBytes) throw new BadContent("The file is too large");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
