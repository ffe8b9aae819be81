import type { Cancel } from "../../protocol/base/clock";

/** Something, such as a subscription, that runs only while it is wanted. */
export class Switch {
  private stop: Cancel | undefined;

  constructor(private readonly start: () => Cancel) {}

  get on(): boolean {
    return this.stop !== undefined;
  }

  set(on: boolean): void {
    const { stop } = this;
    if (on === this.on) return;
    this.stop = on ? this.start() : undefined;
    stop?.();
  }
}
