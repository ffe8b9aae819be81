import type { Cancel } from "./clock";

/** A typed event with any number of listeners. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  listen(listener: (value: Value) => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}
