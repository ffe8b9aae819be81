import { messageOf } from "../../../protocol/base/errors";
import { MINUTE_MS } from "../../base/durations";
import { isoTime } from "../../store/database";
import { NEWS_MS, type PostSink } from "../sources/source";
import type { XAccount } from "./x-account";
import { toPosts } from "./x-post";

const LONGEST_QUERY = 512;
const MOST_QUERIES = 20;
/** Each post costs money, so no more are fetched than the feed shows. */
const POSTS_PER_QUERY = 25;
const LONGEST_GAP_MS = 15 * MINUTE_MS;
/** The stream runs seconds behind, and X takes no `start_time` within the last ten. */
const OVERLAP_MS = 15_000;

/** Joins terms with OR, into as few queries as will hold them in order. */
export function packTerms(terms: readonly string[], longest: number): string[] {
  const queries: string[] = [];
  for (const term of terms.filter(({ length }) => length <= longest)) {
    const joined = `${queries.at(-1) ?? ""} OR ${term}`;
    if (queries.length > 0 && joined.length <= longest) queries[queries.length - 1] = joined;
    else queries.push(term);
  }
  return queries;
}

/** Searches for what was posted while a stream was away. A failure loses only those posts. */
export async function catchUp(
  { postLookup, spending, launcher, clock, log }: XAccount,
  sink: Pick<PostSink, "add">,
  { terms, heardAt, signal }: { terms: string[]; heardAt: number | null; signal: AbortSignal },
): Promise<void> {
  const gapMs = heardAt === null ? Infinity : clock.monotonic() - heardAt;
  const since = isoTime(clock.now() - Math.min(gapMs + OVERLAP_MS, LONGEST_GAP_MS));
  try {
    for (const query of packTerms(terms, LONGEST_QUERY).slice(0, MOST_QUERIES)) {
      if (spending.isCapped) return;
      const posts = toPosts(await postLookup.search(query, since, POSTS_PER_QUERY, signal), launcher).reverse();
      const isNews = posts.map(({ created_at }) => clock.now() - Date.parse(created_at) < NEWS_MS);
      sink.add(
        posts.filter((_, at) => !isNews[at]),
        { missed: true },
      );
      sink.add(posts.filter((_, at) => isNews[at]));
    }
  } catch (error) {
    if (!signal.aborted) log.warn({ cause: messageOf(error) }, "could not fetch missed posts");
  }
}
