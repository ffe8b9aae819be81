import type { Address } from "../../../protocol/solana/address";
import type { Candidate, ChoiceFacts } from "../../automation/rules/choose-coin";
import { type RecordedPost, withoutText } from "./recorded-post";
import {
  type CoinNumber,
  differencesOf,
  type Entry,
  type Event,
  type Look,
  type PoolBreak,
  RECORDED_FIGURES,
  type RecordedVenue,
} from "./recording";
import { nameOf, toLine } from "./recording-file";

/** What a pool is doing at one moment. */
export type PoolSighting = PoolBreak | { venue: RecordedVenue; state: readonly bigint[] };

/** Turns what the server sees into one recording's lines, and leaves out whatever has not changed. Times are Unix milliseconds. */
export class RecordingWriter {
  readonly name: string;
  /** Its post has not been taken yet. */
  isNew = true;
  private entries: Entry[] = [];
  private lastMs = 0;
  private readonly numbers = new Map<Address, CoinNumber>();
  /** As JSON. */
  private readonly written = new Map<string, string>([
    ["lookups", "[]"],
    ["linked", "[]"],
  ]);
  private readonly pools = new Map<Address, { state: readonly bigint[]; broken?: PoolBreak }>();

  constructor(public post: RecordedPost) {
    this.name = nameOf(post);
  }

  get hasNews(): boolean {
    return this.isNew || this.entries.length > 0;
  }

  look(now: number, { lookups, linked }: Pick<ChoiceFacts, "lookups" | "linked">): void {
    const look: Look = {};
    const numberOf = (candidate: Candidate): CoinNumber => this.noteCoin(candidate, look);
    const found = lookups.map((lookup) => (lookup.is === "coin" ? numberOf(lookup.candidate) : lookup));
    const links: Look["linked"] = linked.map((candidate) => [numberOf(candidate), candidate.coin.link ?? "name"]);
    if (this.hasChanged("lookups", found)) look.lookups = found;
    if (this.hasChanged("linked", links)) look.linked = links;
    if (Object.keys(look).length > 0) this.add(now, "look", look);
  }

  /** The coin must have been in a look. */
  pool(now: number, mint: Address, sighting: PoolSighting): void {
    const number = this.numbers.get(mint);
    const last = this.pools.get(mint) ?? { state: [], broken: "gap" };
    if (number === undefined || sighting === last.broken) return;
    if (typeof sighting === "string") {
      this.pools.set(mint, { state: last.state, broken: sighting });
      return this.add(now, sighting, number);
    }
    const { venue, state } = sighting;
    const isNewVenue = this.hasChanged(`venue ${number}`, venue);
    if (isNewVenue) this.add(now, "venue", number, venue);
    const differences = differencesOf(state, isNewVenue ? [] : last.state);
    if (differences.length > 0 || last.broken) this.add(now, "pool", number, state.length, ...differences);
    this.pools.set(mint, { state });
  }

  solPrice(now: number, usd: number): void {
    if (this.hasChanged("sol", usd)) this.add(now, "sol", usd);
  }

  creatorSold(now: number, mint: Address): void {
    const number = this.numbers.get(mint);
    if (number !== undefined) this.add(now, "creatorSold", number);
  }

  deleted(now: number): void {
    this.post = withoutText(this.post);
    this.add(now, "deleted");
  }

  /** The lines to add to its file. They also say that the recording went on until now. */
  takeLines(now: number): string {
    this.add(now, "alive");
    const lines = (this.isNew ? toLine(this.post) : "") + toLine(this.entries);
    this.isNew = false;
    this.entries = [];
    return lines;
  }

  private add(now: number, ...event: Event): void {
    this.lastMs = Math.max(this.lastMs, Math.round(now - this.post.at));
    this.entries.push([this.lastMs, ...event]);
  }

  private noteCoin({ coin, traits }: Candidate, look: Look): CoinNumber {
    const { mint, symbol, developer, created_at } = coin;
    const number = this.numbers.get(mint) ?? this.numbers.size;
    this.numbers.set(mint, number);
    const recorded = { mint, symbol, developer, created_at, traits };
    const figures = RECORDED_FIGURES.map((name) => coin[name]);
    if (this.hasChanged(`coin ${number}`, recorded)) (look.coins ??= {})[number] = recorded;
    if (this.hasChanged(`figures ${number}`, figures)) (look.figures ??= {})[number] = figures;
    return number;
  }

  private hasChanged(subject: string, value: unknown): boolean {
    const json = JSON.stringify(value);
    const isSame = this.written.get(subject) === json;
    this.written.set(subject, json);
    return !isSame;
  }
}
