import type { Cancel } from "./clock";

/** A typed event with any number of listeners. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  listen(listener: (value: Value) => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) {
      try {
        listener(value);
      } catch (error) {
        // One listener's bug must not reach the others, or the emitter. It is reported as an unhandled rejection.
        void Promise.reject(error instanceof Error ? error : new Error(String(error)));
      }
    }
  }
}
