import type { Billing } from "../billing/billing";

interface GuestList {
  /** The Telegram account that signs in as the owner. */
  ownerId: string | undefined;
  allowedIds: readonly string[];
}

const TELEGRAM = "telegram:";

/** Who may enter. It is asked on every call, so taking someone off the list ends their access too. */
export class Admission {
  constructor(
    private readonly guests: GuestList,
    private readonly billing: Pick<Billing, "enabled">,
  ) {}

  identityOf(telegramId: string): string {
    return telegramId === this.guests.ownerId ? "owner" : TELEGRAM + telegramId;
  }

  telegramIdOf(identity: string): string | undefined {
    if (identity === "owner") return this.guests.ownerId;
    return identity.startsWith(TELEGRAM) ? identity.slice(TELEGRAM.length) : undefined;
  }

  admits(identity: string): boolean {
    if (this.billing.enabled || !identity.startsWith(TELEGRAM)) return true;
    return this.guests.allowedIds.includes(identity.slice(TELEGRAM.length));
  }
}
