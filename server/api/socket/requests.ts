import { z } from "zod";
import { describeIssues, Refusal } from "../../../protocol/base/errors";
import { type ClientMessage, clientMessageSchema, type ServerMessage } from "../../../protocol/socket";
import type { Log } from "../../base/log";
import { toRefusal } from "../errors";
import type { Client } from "./client";
import type { Handler, Handlers } from "./topic";

const tradeFrameSchema = z.object({ method: z.literal("trade"), data: z.object({ tradeId: z.string().max(200) }) });
/** A key press waits for this schema, so it is compiled. That is left to the first frame, to keep the start quick. */
let frameSchema: typeof clientMessageSchema | undefined;

function parse(json: unknown): ClientMessage {
  if (typeof json !== "object" || json === null) throw new Refusal("request.invalid", "A message must be an object.");
  const parsed = (frameSchema ??= z.compile(clientMessageSchema)).safeParse(json);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(({ path, message }) => ({
    path: path.length > 1 ? path.slice(1) : path,
    message,
  }));
  throw new Refusal("request.invalid", describeIssues(issues));
}

/** Answers one frame. Whatever is wrong with it, the socket stays open. */
export async function answerFrame(
  frame: string,
  client: Client,
  { handlers, log }: { handlers: Handlers; log: Log },
  admit: () => void,
): Promise<void> {
  let json: unknown;
  try {
    try {
      json = JSON.parse(frame);
    } catch {
      throw new Refusal("request.invalid", "The message is not JSON.");
    }
    admit();
    const message = parse(json);
    await (handlers[message.method] as Handler<typeof message.method> | undefined)?.(message, client);
  } catch (error) {
    client.send(answerOf(json, toRefusal(error, log)));
  }
}

/**
 * A refused trade is answered with a trade response, unless its outcome is uncertain: that must not read as a refusal.
 */
function answerOf(json: unknown, { code, body }: Refusal): ServerMessage {
  const tradeId = tradeFrameSchema.safeParse(json).data?.data.tradeId;
  return tradeId === undefined || code === "service.uncertain"
    ? { type: "error", data: body }
    : { type: "trade_response", data: { success: false, tradeId, ...body } };
}

/** The reply to a trade frame that cannot be forwarded to the engine. Undefined for any other frame. */
export function refusalOfTrade(frame: string, refusal: Refusal): ServerMessage | undefined {
  try {
    const answer = answerOf(JSON.parse(frame), refusal);
    return answer.type === "trade_response" ? answer : undefined;
  } catch {
    return undefined;
  }
}
