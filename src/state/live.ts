import { batch } from "@legendapp/state";
import { value } from "../ui/value";
import { connection$, unreachable$ } from "./connection";
import { outage$ } from "./outage";

/** What is known of something on the server. Only two states have data, so "not read yet" cannot pass for "none". */
export type Live<Data> =
  | { status: "loading" }
  | { status: "failed"; error: Error }
  | { status: "fresh"; data: Data }
  /** The last that was read. It has an error if a try at reading it again has failed. */
  | { status: "stale"; data: Data; error: Error | null };

/** A query's result has this shape. */
export interface Reading<Data> {
  data: Data | undefined;
  error: Error | null;
  outdated?: boolean;
}

export function liveOf<Data>({ data, error, outdated }: Reading<Data>): Live<Data> {
  if (data === undefined) return error ? { status: "failed", error } : { status: "loading" };
  return error || outdated ? { status: "stale", data, error } : { status: "fresh", data };
}

/** Anything but a list, since a missing list is too easily taken for an empty one. */
type Fact = string | number | bigint | boolean | null | undefined | (object & { length?: never });

/** Something that the socket pushes. */
export interface Pushed<Data> {
  get(): Live<Data>;
  /** One fact from the last that came, or undefined before the first. */
  pick<Part extends Fact>(select: (data: Data) => Part): Part | undefined;
  set(data: Data): void;
  /** The data that came before stays. */
  fail(error: Error): void;
  error(): Error | null;
  /** Whether the server may have changed it without our hearing. */
  isStale(): boolean;
}

const UNREACHABLE = new Error("The server cannot be reached.");

/** It turns stale when the socket drops, and stays so until it has come again. */
export function pushed<Data>(): Pushed<Data> {
  const data$ = value<Data | undefined>(undefined);
  const error$ = value<Error | null>(null);
  const outdated$ = value(false);
  connection$.onChange((state) => state === "disconnected" && outdated$.set(true));
  unreachable$.onChange((unreachable) => unreachable && data$.peek() === undefined && error$.set(UNREACHABLE));
  const isStale = (): boolean => outdated$.get() || error$.get() !== null || outage$.get() !== null;
  return {
    get: () => liveOf({ data: data$.get(), error: error$.get(), outdated: isStale() }),
    pick(select) {
      const data = data$.get();
      return data === undefined ? undefined : select(data);
    },
    set: (data) =>
      batch(() => {
        data$.set(data);
        error$.set(null);
        outdated$.set(false);
      }),
    fail: (error) => error$.set(error),
    error: () => error$.get(),
    isStale,
  };
}
