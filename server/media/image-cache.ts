import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { Download, UntrustedWeb } from "./untrusted-web";

const MOST_IMAGE_BYTES = 4 * 1_024 * 1_024;
const MOST_CACHED_BYTES = 32 * 1_024 * 1_024;
/** Charged for every entry, so that tiny files cannot fill the memory either. */
const ENTRY_BYTES = 2_048;
const MOST_WAITING = 200;
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp|avif|svg\+xml)\b/;

const costOf = ({ body }: Download): number => body.length + ENTRY_BYTES;

/** Keeps the pictures that were shown most recently. */
export class ImageCache {
  private readonly cached = new LRUCache<string, Download>({ maxSize: MOST_CACHED_BYTES, sizeCalculation: costOf });
  private readonly underWay = new Map<string, Promise<Download | null>>();
  private readonly limit = pLimit(8);

  constructor(private readonly web: UntrustedWeb) {}

  /** Null if the address yields no picture. */
  async get(source: string): Promise<Download | null> {
    const cached = this.cached.get(source);
    if (cached) return cached;
    if (!this.underWay.has(source) && this.limit.pendingCount < MOST_WAITING) {
      const download = this.limit(() => this.download(source)).finally(() => this.underWay.delete(source));
      this.underWay.set(source, download);
    }
    return this.underWay.get(source) ?? null;
  }

  private async download(source: string): Promise<Download | null> {
    const file = await this.web.fetch(source, MOST_IMAGE_BYTES).catch(() => null);
    const type = file && IMAGE_TYPE.exec(file.type.toLowerCase())?.[0];
    if (!file || !type) return null;
    const image = { type, body: file.body };
    this.cached.set(source, image);
    return image;
  }
}
