const SEARCH_CREDITS = 10;
const CREDITS_PER_BYTE = 20 / 1_000_000;
/** A server subscribes to the logs of each coin that it lists, so there is no end to the names. */
const MOST_NAMES = 2_000;

export interface UsageReport {
  /** Calls that were served, by method. */
  calls: Record<string, number>;
  /** Calls that the plan turned away, which are not billed. */
  refused: Record<string, number>;
  /** By subscription. One that names a program or an address in logs is listed with it. */
  socketBytes: Record<string, number>;
  notifications: Record<string, number>;
  /** As Helius bills. */
  credits: number;
}

const total = (counts: Map<string, number>): number => [...counts.values()].reduce((sum, count) => sum + count, 0);

/** What a provider would bill for, since the node started. */
export class Usage {
  private readonly counts = {
    calls: new Map<string, number>(),
    refused: new Map<string, number>(),
    socketBytes: new Map<string, number>(),
    notifications: new Map<string, number>(),
  };

  add(what: keyof Usage["counts"], name: string, amount = 1): void {
    const counts = this.counts[what];
    const key = counts.size < MOST_NAMES || counts.has(name) ? name : "others";
    counts.set(key, (counts.get(key) ?? 0) + amount);
  }

  report(): UsageReport {
    const { calls, refused, socketBytes, notifications } = this.counts;
    const searches = calls.get("getProgramAccounts") ?? 0;
    return {
      calls: Object.fromEntries(calls),
      refused: Object.fromEntries(refused),
      socketBytes: Object.fromEntries(socketBytes),
      notifications: Object.fromEntries(notifications),
      credits: total(calls) + searches * (SEARCH_CREDITS - 1) + total(socketBytes) * CREDITS_PER_BYTE,
    };
  }
}
