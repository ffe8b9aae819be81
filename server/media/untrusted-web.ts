import { lookup as systemLookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { LRUCache } from "lru-cache";
import { Agent, type Dispatcher, request } from "undici";
import { type Clock, systemClock } from "../../protocol/base/clock";
import { obtain } from "../../protocol/base/obtain";
import { Signal } from "../../protocol/base/signal";
import { HostState } from "./host-state";
import { gatewayOriginOf, ipfsPathOf, ipfsUrl } from "./ipfs-addresses";
import { isPublicIp, publicLookup } from "./public-addresses";

export interface Download {
  type: string;
  body: Buffer;
}

const TIMEOUT_MS = 6_000;
const MOST_REDIRECTS = 3;
const MOST_REFUSAL_BYTES = 16 * 1_024;
const HOSTS_REMEMBERED = 1_000;
const NO_SUCH_CONTENT = [400, 404, 410, 422, 451];
/** Pinata's code, in a 403, for a file that the gateway's owner has not pinned. */
const NOT_PINNED = "ERR_ID:00006";

/** The file is at fault, and not its host. */
class BadContent extends Error {}
/** The gateway works, but serves only its owner's files. */
export class NotPinned extends BadContent {}

/** Not every system knows that names under "localhost" mean this machine. */
const gatewayLookup: LookupFunction = (hostname, options, done) =>
  systemLookup(hostname.endsWith(".localhost") ? "localhost" : hostname, options, done);

/**
 * Fetches what strangers point at, within limits on size, time and redirects, and never from a private address.
 * No error holds an address's path or query, where a gateway's key may be.
 */
export class UntrustedWeb {
  /** After each fetch from IPFS: whether the file came, or any gateway was in working order. */
  readonly gatewayAnswered = new Signal<boolean>();
  private readonly gateways: { address: string; state: HostState }[];
  private readonly strangers = new LRUCache<string, HostState>({ max: HOSTS_REMEMBERED });
  private readonly toGateways = new Agent({ connect: { lookup: gatewayLookup } });
  private readonly toStrangers: Agent;
  private readonly clock: Clock;

  /** Only the gateways may be private. With none, IPFS content is not fetched at all. */
  constructor(
    gateways: readonly string[],
    private readonly timeoutMs = TIMEOUT_MS,
    { clock = systemClock, lookup = publicLookup }: { clock?: Clock; lookup?: LookupFunction } = {},
  ) {
    this.clock = clock;
    this.gateways = gateways.map((address) => ({ address, state: new HostState(clock) }));
    this.toStrangers = new Agent({ connect: { lookup } });
  }

  /** IPFS content comes from the gateways, in order, and failing those from the host that its address names. */
  async fetch(uri: string, mostBytes: number): Promise<Download> {
    const path = ipfsPathOf(uri.trim());
    if (!path) return this.fromStranger(new URL(uri.trim()), mostBytes);
    if (this.gateways.length === 0) throw new Error("No IPFS gateway is set");
    let answered = false;
    try {
      const download = await this.fromGateways(path, mostBytes).catch((error: unknown) => {
        answered = error instanceof BadContent;
        const named = new URL(uri.trim());
        const wasTried = this.gateways.some(({ address }) => new URL(address).origin === gatewayOriginOf(named));
        if (named.protocol === "ipfs:" || wasTried) throw error;
        return this.fromStranger(named, mostBytes);
      });
      answered = true;
      return download;
    } finally {
      this.gatewayAnswered.emit(answered);
    }
  }

  /** Rejects with `BadContent` if any gateway was in working order. */
  async fromGateways(path: string, mostBytes: number): Promise<Download> {
    const inOrder = [...this.gateways].sort((a, b) => Number(a.state.isFailing) - Number(b.state.isFailing));
    let failure: unknown;
    for (const { address, state } of inOrder) {
      try {
        const download = await this.download(ipfsUrl(address, path), state, true, mostBytes);
        state.note(true);
        return download;
      } catch (error) {
        if (!state.isResting) state.note(error instanceof BadContent);
        if (!(failure instanceof BadContent)) failure = error;
      }
    }
    throw failure;
  }

  async close(): Promise<void> {
    await Promise.all([this.toGateways.destroy(), this.toStrangers.destroy()]);
  }

  private fromStranger(url: URL, mostBytes: number): Promise<Download> {
    const state = obtain(this.strangers, gatewayOriginOf(url), () => new HostState(this.clock));
    return this.download(url, state, false, mostBytes);
  }

  private async download(start: URL, state: HostState, isGateway: boolean, mostBytes: number): Promise<Download> {
    if (state.isResting) throw new Error("The host has asked for a pause, with a 429 or a 503");
    const signal = AbortSignal.timeout(this.timeoutMs);
    let url = start;
    let trusted = isGateway;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const host = url.hostname.replace(/^\[|\]$/g, "");
      if (!/^https?:$/.test(url.protocol)) throw new Error("Only http and https addresses are fetched");
      if (!trusted && isIP(host) && !isPublicIp(host)) throw new Error("The host is not on the public internet");

      const reply = await request(url, { dispatcher: trusted ? this.toGateways : this.toStrangers, signal });
      const { statusCode, headers, body } = reply;
      if (statusCode === 200)
        return { type: String(headers["content-type"] ?? ""), body: await readUpTo(body, mostBytes) };
      if (statusCode === 429 || (statusCode === 503 && headers["retry-after"]))
        state.rest(String(headers["retry-after"]), String(headers.date));
      if (statusCode < 300 || statusCode >= 400 || !headers.location) throw await refusalOf(reply);
      await body.dump();
      if (!URL.canParse(String(headers.location), url.href)) throw new Error("The host redirected to no address");
      const next = new URL(String(headers.location), url);
      // On its own subdomain a stranger's `_redirects` file decides, so trust never leads back from there.
      trusted &&= next.origin === url.origin || gatewayOriginOf(next) === url.origin;
      url = next;
    }
    throw new Error("The host redirected too often");
  }
}

async function refusalOf({ statusCode, body }: Dispatcher.ResponseData): Promise<Error> {
  const text = await readUpTo(body, MOST_REFUSAL_BYTES).catch(() => "");
  const message = `The host answered ${statusCode}`;
  if (text.includes(NOT_PINNED)) return new NotPinned(message);
  return NO_SUCH_CONTENT.includes(statusCode) ? new BadContent(message) : new Error(message);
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
