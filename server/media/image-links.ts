import { createHmac, timingSafeEqual } from "node:crypto";

/** X serves its own pictures to browsers. Every other picture comes through this server. */
export const X_MEDIA_ORIGINS = ["https://pbs.twimg.com", "https://abs.twimg.com", "https://video.twimg.com"];

/** Signs the addresses that the image proxy will fetch, so that it fetches no others. */
export class ImageLinks {
  constructor(private readonly key: Buffer) {}

  linkTo(url: string | null): string | null {
    if (!url || !/^(https?|ipfs):\/\//.test(url)) return null;
    if (X_MEDIA_ORIGINS.some((origin) => url.startsWith(`${origin}/`))) return url;
    return `/api/image?${new URLSearchParams({ source: url, proof: this.proofOf(url) }).toString()}`;
  }

  isOurs(source: string, proof: string): boolean {
    const expected = Buffer.from(this.proofOf(source));
    const given = Buffer.from(proof);
    return expected.length === given.length && timingSafeEqual(expected, given);
  }

  private proofOf(source: string): string {
    return createHmac("sha256", this.key).update(source).digest("base64url").slice(0, 22);
  }
}
