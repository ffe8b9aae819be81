import { obtain } from "../../../protocol/base/obtain";
import type { Address } from "../../../protocol/solana/address";
import type { AlertRunner } from "./alert-runner";
import { type Alert, isWaiting } from "./alert-state";

/** The runner's alerts, by user. */
export class AlertList {
  private readonly byUser = new Map<string, Set<Alert>>();

  constructor(readonly runner: AlertRunner) {}

  /** Oldest first. */
  of(userId: string): Alert[] {
    return [...(this.byUser.get(userId) ?? [])];
  }

  on(userId: string, mint: Address): Alert[] {
    return this.of(userId).filter((alert) => alert.mint === mint);
  }

  add(alert: Alert): void {
    obtain(this.byUser, alert.userId, () => new Set<Alert>()).add(alert);
    this.runner.add(alert, { ended: !isWaiting(alert) });
  }

  /** Also deletes its row. */
  forget(alert: Alert): void {
    this.byUser.get(alert.userId)?.delete(alert);
    this.runner.dispatch(alert, { type: "forgotten" });
    this.runner.remove(alert);
  }
}
