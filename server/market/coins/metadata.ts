import pLimit from "p-limit";
import { z } from "zod";
import type { CoinDetail } from "../../../protocol/market/coin-detail";
import { postIdIn } from "../../../protocol/posts/post-facts";
import type { UntrustedWeb } from "../../media/untrusted-web";

export interface Metadata {
  image: string | null;
  citedPostIds: string[];
  description: string;
  links: CoinDetail["links"];
}

const MOST_BYTES = 64 * 1_024;
const MOST_DESCRIPTION = 500;
const MOST_WAITING = 500;
const text = z.string().max(2_000).optional().catch(undefined);
const fileSchema = z.object({
  image: text,
  twitter: text,
  website: text,
  telegram: text,
  description: text,
  metadata: z.object({ tweetId: text }).optional().catch(undefined),
});

/** Creators often leave out the scheme. Anything that is not a web address is no link at all. */
function webLink(name: string, claimed = ""): Metadata["links"] {
  const address = claimed.trim().replace(/^(?=[\w-]+(\.[\w-]+)+(\/|$))/, "https://");
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? [{ name, url: new URL(address).href }] : [];
}

/** Fetches the file that a coin's creator attached to it. Everything in it is the creator's own claim. */
export class MetadataReader {
  private readonly limit = pLimit(8);

  constructor(private readonly web: UntrustedWeb) {}

  /** Null when the file is slow, missing or not what it should be: the coin is listed all the same. */
  async read(uri: string): Promise<Metadata | null> {
    if (this.limit.pendingCount > MOST_WAITING) return null;
    try {
      const { body } = await this.limit(() => this.web.fetch(uri, MOST_BYTES));
      const file = fileSchema.parse(JSON.parse(new TextDecoder().decode(body)));
      const { image, twitter, website, telegram, description = "", metadata } = file;
      const ids = [postIdIn(twitter ?? ""), postIdIn(website ?? ""), metadata?.tweetId];
      return {
        image: image?.trim() ?? null,
        citedPostIds: ids.filter((id) => typeof id === "string"),
        description: description.slice(0, MOST_DESCRIPTION),
        links: [...webLink("X", twitter), ...webLink("Telegram", telegram), ...webLink("Website", website)],
      };
    } catch {
      return null;
    }
  }
}
