import type { FastifyRateLimitStore, FastifyRateLimitStoreCtor } from "@fastify/rate-limit";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { LRUCache } from "lru-cache";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";

export const MOST_BODY_BYTES = 256 * 1_024;
export const MOST_FRAME_BYTES = 64 * 1_024;
/** A client is dropped rather than fall further behind than this. It catches up when it reconnects. */
export const MOST_BACKLOG_BYTES = 4 * 1_024 * 1_024;
export const REQUESTS_PER_MINUTE = 6_000;
export const SIGN_INS_PER_MINUTE = 120;
const CALLERS_COUNTED = 5_000;

/** The plugin's own store uses the wall clock, so setting the clock back would lock callers out until it caught up. */
export function countsOn(clock: Clock): FastifyRateLimitStoreCtor {
  return class Counts implements FastifyRateLimitStore {
    private readonly windows = new LRUCache<string, { current: number; endsAt: number }>({ max: CALLERS_COUNTED });

    incr(key: string, done: Parameters<FastifyRateLimitStore["incr"]>[1], windowMs: number): void {
      const now = clock.monotonic();
      const last = this.windows.get(key);
      const window = last && now < last.endsAt ? last : { current: 0, endsAt: now + windowMs };
      this.windows.set(key, window);
      done(null, { current: ++window.current, ttl: window.endsAt - now });
    }

    child(): Counts {
      return new Counts();
    }
  };
}

type Hook = (request: FastifyRequest, reply: FastifyReply) => Promise<void>;

/** A hook that counts by the caller's address. Each hook keeps a count of its own. */
export function limitRate(app: Pick<FastifyInstance, "createRateLimit">, perMinute: number, what: string): Hook {
  const count = app.createRateLimit({ max: perMinute, timeWindow: 60_000 });
  return async (request, reply) => {
    const usage = await count(request);
    if (usage.isAllowed || !usage.isExceeded) return;
    reply.header("retry-after", usage.ttlInSeconds);
    throw new Refusal(
      "request.tooMany",
      `More than ${perMinute} ${what} in a minute. Try again in ${usage.ttlInSeconds} s.`,
    );
  };
}
