import type { Billing } from "../billing/billing";

interface AllowList {
  /** The Telegram account that signs in as the owner. */
  ownerId: string | undefined;
  allowedIds: readonly string[];
}

const TELEGRAM = "telegram:";

/** Who may enter. It is asked on every call, so taking someone off the list ends their access too. */
export class Admission {
  constructor(
    private readonly allowList: AllowList,
    private readonly billing: Pick<Billing, "enabled">,
  ) {}

  identityOf(telegramId: string): string {
    return telegramId === this.allowList.ownerId ? "owner" : TELEGRAM + telegramId;
  }

  telegramIdOf(identity: string): string | undefined {
    if (identity === "owner") return this.allowList.ownerId;
    return identity.startsWith(TELEGRAM) ? identity.slice(TELEGRAM.length) : undefined;
  }

  admits(identity: string): boolean {
    if (this.billing.enabled || !identity.startsWith(TELEGRAM)) return true;
    return this.allowList.allowedIds.includes(identity.slice(TELEGRAM.length));
  }
}
