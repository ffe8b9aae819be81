/** Every refusal's stable code, with the HTTP status that carries it. */
const statusByCode = {
  "request.invalid": 400,
  "request.tooLarge": 413,
  "request.tooMany": 429,
  "request.foreign": 403,
  "route.unknown": 404,
  "auth.required": 401,
  "auth.unavailable": 403,
  "auth.invalid": 401,
  "auth.notAllowed": 403,
  "auth.stale": 403,
  "apiKey.unknown": 404,
  "apiKey.forbidden": 403,
  "apiKey.limit": 409,
  "billing.off": 404,
  "billing.planRequired": 402,
  "invoice.unknown": 404,
  "invoice.closed": 409,
  "document.changed": 409,
  "strategy.unknown": 404,
  "strategy.limit": 409,
  "rule.invalid": 400,
  "rule.unknown": 404,
  "rule.limit": 409,
  "rule.conflict": 409,
  "replay.cancelled": 409,
  "recording.unknown": 404,
  "alert.unknown": 404,
  "alert.limit": 409,
  "alert.conflict": 409,
  "limit.exceeded": 403,
  "limit.halted": 403,
  "wallet.duplicate": 409,
  "wallet.notEmpty": 409,
  "wallet.limit": 409,
  "wallet.paper": 409,
  "wallet.invalidKey": 400,
  "withdrawal.invalid": 422,
  "coin.freezable": 409,
  "coin.feeTooHigh": 409,
  "position.unknown": 404,
  "position.frozen": 409,
  "order.unknown": 404,
  "order.unsafe": 422,
  "drill.impossible": 409,
  "wallet.unknown": 404,
  "wallet.none": 409,
  "wallet.insufficientFunds": 422,
  "coin.unknown": 404,
  "coin.unsupported": 422,
  "coin.migrating": 409,
  "coin.outOfSol": 409,
  "position.none": 422,
  "order.conflict": 409,
  "order.tooSmall": 422,
  "order.priceMoved": 409,
  "order.stale": 409,
  "order.reverted": 409,
  "order.expired": 409,
  "auth.operatorOnly": 403,
  "source.off": 409,
  "source.unavailable": 503,
  "watched.unknown": 404,
  "post.unknown": 404,
  "watched.limit": 409,
  "crawl.conflict": 409,
  "store.full": 507,
  "service.unavailable": 503,
  "service.uncertain": 504,
  "chain.unavailable": 503,
  "server.fault": 500,
} as const;

export type ErrorCode = keyof typeof statusByCode;

/**
 * An expected rejection of a request. Its message is shown to the user, so it names the cause and never holds a secret.
 */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  get status(): number {
    return statusByCode[this.code];
  }

  get body(): ErrorBody {
    return { error: this.message, code: this.code };
  }
}

export interface ErrorBody {
  error: string;
  code: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One line that names each wrong field, such as "amount: must be at most 100". */
export function describeIssues(issues: readonly { path: readonly PropertyKey[]; message: string }[]): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message))
    .join("; ");
}
