import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";

/** `failed` is a call that got no usable answer. The rest are refusals, of which only `limited` is temporary. */
type NodeErrorKind = "failed" | "limited" | "credits" | "denied" | "unsupported" | "noHistory" | "tooLarge";

/** A fault of the node, not of the request. The message never includes the provider's own text. */
export class NodeError extends Refusal {
  constructor(
    message: string,
    /** Set when the node has asked us to wait. */
    readonly retryAfterMs?: number,
    readonly kind: NodeErrorKind = retryAfterMs === undefined ? "failed" : "limited",
  ) {
    super("chain.unavailable", message);
  }
}

export class TooManyAccounts extends NodeError {
  constructor(
    /** The most that one call may ask for, if that is known. */
    readonly most?: number,
  ) {
    super("The Solana node will not read so many accounts in one call.", undefined, "tooLarge");
  }
}

export const rateLimited = (retryAfterMs?: number): NodeError =>
  new NodeError("The Solana node is limiting our requests.", retryAfterMs, "limited");

export const isLimited = (error: unknown): error is NodeError => error instanceof NodeError && error.kind === "limited";

export const senseless = (method: string): NodeError =>
  new NodeError(`The Solana node's reply to ${method} made no sense.`);

export const nodeErrorSchema = z.union([
  z.object({ code: z.number().optional().catch(undefined), message: z.string().optional().catch(undefined) }),
  z.string().transform((message) => ({ code: undefined, message })),
]);

interface NodeRefusal {
  /** The HTTP status, or 200 for a reply on a socket. */
  status: number;
  error?: { code?: number; message?: string } | null;
  retryAfterMs?: number;
}

// Providers use the same codes for different errors, so the message is matched before the code.
const USED_UP = /max usage|monthly|daily|out of credits|insufficient credits|credits? (are |is )?(exhausted|used up)/i;
const TOO_FAST = /rate.?limit|too many requests|request limit|rps limit|per second/i;
const TOO_MANY = /(?:limited to an?|too many inputs provided; max) (\d+)/i;
const NOT_OFFERED = /upgrade|\bplan\b|dedicated|disabled|method .*not (found|allowed|supported|available)/i;
const BAD_KEY = /api.?key|unauthori[sz]ed/i;
const CODES = { methodNotFound: -32601, invalidParams: -32602, notIndexed: -32010, noHistory: -32011, range: -32615 };
/** Solana's codes for a transaction that it will not take, and for a block or slot that it does not have. */
const ABOUT_THE_REQUEST = [-32001, -32002, -32003, -32004, -32006, -32007, -32009, -32013, -32014, -32015, -32016];

const lasting = (kind: NodeErrorKind, text: string): NodeError => new NodeError(text, undefined, kind);
export const noHistory = (): NodeError => lasting("noHistory", "The Solana node keeps no transaction history.");
export const notOffered = (method: string): NodeError => lasting("unsupported", `The Solana node refuses ${method}.`);

/** Works out what a node's refusal means. Providers send it as an HTTP status, a JSON-RPC error, or both. */
export function classifyNodeError(method: string, { status, error, retryAfterMs }: NodeRefusal): Refusal {
  const { code = 0, message = "" } = error ?? {};
  if (status === 402 || USED_UP.test(message)) return lasting("credits", "The Solana node's credits are used up.");
  if (status === 429 || code === 429 || code === -32429 || TOO_FAST.test(message)) return rateLimited(retryAfterMs);
  const most = Number(TOO_MANY.exec(message)?.[1]) || undefined;
  if (method === "getMultipleAccounts" && (most || status === 413 || code === 413 || code === CODES.range))
    return new TooManyAccounts(most);
  if (code === CODES.noHistory) return noHistory();
  if (status === 401 || BAD_KEY.test(message)) return lasting("denied", "The Solana node does not accept our key.");
  const forbidden = [403, 405, 410].includes(status) || code === CODES.methodNotFound || code === CODES.notIndexed;
  if (forbidden || NOT_OFFERED.test(message)) return notOffered(method);
  const ourMistake =
    ABOUT_THE_REQUEST.includes(code) ||
    (code === CODES.invalidParams && /^invalid|deserialize|too large/i.test(message));
  if (status === 200 && ourMistake)
    return new Refusal("chain.unavailable", `The Solana node refused ${method}: ${message.slice(0, 200)}`);
  return new NodeError(`The Solana node answered ${method} with ${status === 200 ? `error ${code}` : status}.`);
}

/** Any error in reply to a subscription counts as a refusal, whatever reason the node gives. */
export function subscriptionError(method: string, error: unknown): NodeError {
  const trouble = classifyNodeError(method, { status: 200, error: nodeErrorSchema.safeParse(error).data });
  return trouble instanceof NodeError && trouble.kind !== "failed" ? trouble : notOffered(method);
}
