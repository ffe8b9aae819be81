interface OriginTexts {
  name: string;
  /** The step of an order's timeline at which the server took it up. */
  received: string;
  /** What the inbox says of an order that gives no reason of its own. */
  placedBy?: string;
  /** The inbox's titles for an order that nobody placed by hand. */
  automated?: { unfilled: string; buy: string; sell: string; staysArmed: boolean };
}

const EXIT = { unfilled: "Exit did not fill", buy: "Exit fired", sell: "Exit fired", staysArmed: true };

const origins = {
  manual: { name: "Manual", received: "Received by the server" },
  apiKey: { name: "API key", received: "Received by the server", placedBy: "Placed with an API key" },
  exit: { name: "Exit", received: "Trigger seen", placedBy: "Placed by an exit", automated: EXIT },
  resting: {
    name: "Resting order",
    received: "Trigger seen",
    placedBy: "Placed by a resting order",
    automated: {
      unfilled: "Resting order did not fill",
      buy: "Resting order filled",
      sell: "Resting order filled",
      staysArmed: true,
    },
  },
  panic: { name: "Panic", received: "Panic received", placedBy: "Placed by the panic command", automated: EXIT },
  rule: {
    name: "Rule",
    received: "Rule matched",
    placedBy: "Placed by a rule",
    automated: {
      unfilled: "A rule's order did not fill",
      buy: "A rule bought",
      sell: "A rule sold",
      staysArmed: false,
    },
  },
};

export type Origin = keyof typeof origins;

/** Everything that can place an order, with the words for it. The keys are stored with orders. */
export const ORIGINS: Record<Origin, OriginTexts> = origins;
