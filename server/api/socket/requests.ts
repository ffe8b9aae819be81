import { z } from "zod";
import { describeIssues, Refusal } from "../../../protocol/errors";
import { toTradeResponse } from "../../../protocol/order";
import { type ClientMessage, clientMessageSchema } from "../../../protocol/socket";
import type { Services } from "../../services";
import { toRefusal } from "../errors";
import type { Client } from "./client";

const tradeFrameSchema = z.object({ method: z.literal("trade"), data: z.object({ tradeId: z.string().max(200) }) });

async function handle(message: ClientMessage, client: Client, services: Services): Promise<void> {
  const { coinLists, trades, desk, wallets, log } = services;
  const { userId } = client.caller;
  switch (message.method) {
    case "trade":
      return client.send({ type: "trade_response", data: toTradeResponse(await trades.place(userId, message.data)) });
    case "search_tokens":
      await coinLists.prepare(message.data);
      return client.send({ type: "search_tokens_response", query: message.data, data: coinLists.list(message.data) });
    case "subscribe":
      client.watching = message.data;
      client.forgetSent("token_refresh");
      return coinLists.prepare(message.data);
    case "unsubscribe":
      client.watching = undefined;
      return;
    case "arm": {
      const { mint, walletId } = message.data;
      const arm = async (): Promise<undefined> => void (await desk.arm(wallets.require(userId, walletId), mint));
      const error = await arm().catch((failure: unknown) => toRefusal(failure, log).message);
      return client.send({ type: "armed", data: { mint, error } });
    }
    case "ping":
      return client.send({ type: "pong", data: message.data });
  }
}

function parse(json: unknown): ClientMessage {
  const parsed = clientMessageSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(({ path, message }) => ({
    path: path.length > 1 ? path.slice(1) : path,
    message,
  }));
  throw new Refusal("request.invalid", describeIssues(issues));
}

/** Answers one frame. Whatever is wrong with it, the socket stays open. */
export async function answerFrame(frame: string, client: Client, services: Services, admit: () => void): Promise<void> {
  let json: unknown;
  try {
    try {
      json = JSON.parse(frame);
    } catch {
      throw new Refusal("request.invalid", "The message is not JSON.");
    }
    admit();
    await handle(parse(json), client, services);
  } catch (error) {
    const { body } = toRefusal(error, services.log);
    // A client that is waiting on a trade gets its answer as a trade response.
    const tradeId = tradeFrameSchema.safeParse(json).data?.data.tradeId;
    client.send(
      tradeId === undefined
        ? { type: "error", data: body }
        : { type: "trade_response", data: { success: false, tradeId, ...body } },
    );
  }
}
