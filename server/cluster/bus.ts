import type { Cancel } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";

/** While it is up, one sender's messages arrive in order and none is left out. Nothing is kept for later. */
export interface Bus {
  readonly up: boolean;
  /** Emitted when the bus goes up or down. Messages may have been lost. */
  readonly changed: Signal;
  publish(subject: string, message: unknown): void;
  subscribe(subject: string, listener: (message: never) => void): Cancel;
  close(): Promise<void>;
}

/** The bus for an API and an engine in one process. Publishing is a direct call. */
export class LocalBus implements Bus {
  readonly up = true;
  readonly changed = new Signal();
  private readonly subjects = new Map<string, Signal<never>>();

  publish(subject: string, message: unknown): void {
    this.subjects.get(subject)?.emit(message as never);
  }

  subscribe(subject: string, listener: (message: never) => void): Cancel {
    const signal = this.subjects.get(subject) ?? new Signal<never>();
    this.subjects.set(subject, signal);
    return signal.listen(listener);
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}
