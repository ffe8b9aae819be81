import { type Cancel, type Clock, repeat } from "../../protocol/clock";
import type { Subscriptions } from "./node-socket";

const SILENCE_MS = 5_000;

/** Slots tick several times a second, so a socket that reports none is dead, whatever it claims. */
export class Heartbeat {
  lastBeatAt: number | null = null;
  slot: number | null = null;

  constructor(
    private readonly subscriptions: Subscriptions,
    private readonly clock: Clock,
  ) {}

  get ageMs(): number | null {
    return this.lastBeatAt === null ? null : this.clock.now() - this.lastBeatAt;
  }

  get alive(): boolean {
    return (this.ageMs ?? Infinity) < SILENCE_MS;
  }

  start(): Cancel {
    let quietSince = this.clock.now();
    const stopListening = this.subscriptions.subscribe({
      method: "slotSubscribe",
      params: [],
      onActive: () => (quietSince = this.clock.now()),
      onResult: (result) => {
        this.slot = (result as { slot: number }).slot;
        quietSince = this.lastBeatAt = this.clock.now();
      },
    });
    const stopChecking = repeat(this.clock, 1_000, () => {
      if (this.clock.now() - quietSince < SILENCE_MS) return;
      quietSince = this.clock.now();
      this.subscriptions.restart();
    });
    return () => {
      stopListening();
      stopChecking();
    };
  }
}
