import { Lanes } from "../queues";
import type { Download, UntrustedWeb } from "./untrusted-web";

const MOST_IMAGE_BYTES = 4 * 1_024 * 1_024;
const MOST_CACHED_BYTES = 32 * 1_024 * 1_024;
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp|avif|svg\+xml)\b/;

export class ImageCache {
  private readonly cached = new Map<string, Download>();
  private readonly lanes = new Lanes(8);
  private cachedBytes = 0;

  constructor(private readonly web: UntrustedWeb) {}

  /** Null if the address yields no picture. */
  get(source: string): Promise<Download | null> {
    const cached = this.cached.get(source);
    return cached ? Promise.resolve(cached) : this.lanes.run(() => this.download(source));
  }

  private async download(source: string): Promise<Download | null> {
    const file = await this.web.fetch(source, MOST_IMAGE_BYTES).catch(() => null);
    const type = file && IMAGE_TYPE.exec(file.type)?.[0];
    if (!file || !type) return null;
    const image = { type, body: file.body };
    this.cachedBytes += image.body.length - (this.cached.get(source)?.body.length ?? 0);
    this.cached.set(source, image);
    for (const [oldest, { body }] of this.cached) {
      if (this.cachedBytes <= MOST_CACHED_BYTES) break;
      this.cached.delete(oldest);
      this.cachedBytes -= body.length;
    }
    return image;
  }
}
