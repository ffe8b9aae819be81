import { WebSocket } from "ws";
import { backOffMs } from "../../../protocol/base/back-off";
import { MINUTE_MS } from "../../base/durations";
import type { StreamClient, ConnectionAttempt } from "../sources/connection";
import type { SourceBasics } from "../sources/source";
import { type BlueskyEvent, eventSchema, POST_COLLECTION } from "./bluesky-schema";

/** Jetstream pings every 30 s. While the watched accounts are quiet, it sends nothing else. */
const SILENCE_MS = MINUTE_MS;
const FIRST_REPLAY_MS = 5 * MINUTE_MS;
/** New posts queue behind a replay, so only this much of a gap is replayed. */
const LONGEST_REPLAY_MS = 30 * MINUTE_MS;
/** Servers give the same event slightly different times, so a replay starts a little early. */
const OVERLAP_MS = 3_000;
/** The most that fit in the URL. A longer list is sent in the first message instead. */
const DIDS_IN_ADDRESS = 50;
const MOST_FRAME_BYTES = 4 * 1_024 * 1_024;

interface JetstreamReader {
  /** An empty list means every account. */
  dids(): string[];
  /** Returns a sentence on what is being listened for. */
  opened(): string;
  /** Throws for an event that it cannot read. */
  take(event: BlueskyEvent): void;
}

/** A setting may name the server alone. */
export function jetstreamAddress(setting: string): URL {
  const url = new URL(setting);
  if (url.pathname === "/") url.pathname = "/subscribe";
  return url;
}

/** A connection to Jetstream that takes up where the last one stopped, trying each of the servers in turn. */
export class Jetstream implements StreamClient {
  readonly silenceMs = SILENCE_MS;
  private cursorUs: number | null = null;
  private turn = 0;

  constructor(
    private readonly urls: string[],
    private readonly reader: JetstreamReader,
    private readonly basics: SourceBasics,
  ) {}

  retry(_: unknown, { length: earlier }: readonly unknown[]): { delayMs: number } {
    this.turn++;
    return {
      delayMs: earlier === 0 ? 0 : backOffMs({ first: 500, most: MINUTE_MS }, earlier, this.basics.clock.jitter()),
    };
  }

  listen(attempt: ConnectionAttempt): Promise<never> {
    const dids = this.reader.dids();
    const socket = new WebSocket(this.address(dids), { maxPayload: MOST_FRAME_BYTES });
    attempt.signal.addEventListener("abort", () => socket.terminate());
    socket.on("open", () => {
      const payload = { wantedCollections: [POST_COLLECTION], wantedDids: dids };
      if (dids.length > DIDS_IN_ADDRESS) socket.send(JSON.stringify({ type: "options_update", payload }));
      attempt.opened(this.reader.opened());
    });
    socket.on("ping", () => attempt.heard());
    socket.on("message", (frame: Buffer) => {
      attempt.heard();
      if (!attempt.signal.aborted) this.take(frame);
    });
    return new Promise((_, reject) => {
      const fail = (reason: string): void => reject(new Error(reason));
      socket.on("unexpected-response", (__, { statusCode = 0 }) => fail(`Jetstream answered ${statusCode}.`));
      socket.on("error", () => fail("Jetstream cannot be reached."));
      socket.on("close", () => fail("Jetstream closed the connection."));
    });
  }

  private address(dids: string[]): URL {
    const url = jetstreamAddress(this.urls[this.turn % this.urls.length] ?? "");
    const now = this.basics.clock.now();
    const fromMs = this.cursorUs === null ? now - FIRST_REPLAY_MS : this.cursorUs / 1_000 - OVERLAP_MS;
    url.searchParams.set("wantedCollections", POST_COLLECTION);
    url.searchParams.set("cursor", String(Math.round(Math.max(fromMs, now - LONGEST_REPLAY_MS) * 1_000)));
    if (dids.length > DIDS_IN_ADDRESS) url.searchParams.set("requireHello", "true");
    else for (const did of dids) url.searchParams.append("wantedDids", did);
    return url;
  }

  private take(frame: Buffer): void {
    try {
      const event = eventSchema.parse(JSON.parse(frame.toString()));
      this.cursorUs = event.time_us;
      this.reader.take(event);
    } catch {
      this.basics.log.debug({ length: frame.length }, "skipped a damaged event from Jetstream");
    }
  }
}
