import { randomBytes } from "node:crypto";
import bs58 from "bs58";
import { WebSocket } from "ws";
import { z } from "zod";
import { TOKEN_PROGRAM } from "../../protocol/solana/programs";
import type { Commitment } from "../../server/chain/nodes/commitment";
import { subscriptionError } from "../../server/chain/nodes/node-error";
import { explainNodeError, LATE_SOCKET, type ReliedOn } from "../../server/chain/nodes/node-faults";
import { LAG_SLOTS } from "../../server/chain/subscriptions/heartbeat";
import { examine, type Finding } from "./findings";

const TIMEOUT_MS = 8_000;
const TOKEN_OWNER_OFFSET = 32;
const messageSchema = z.object({
  id: z.number().nullish(),
  result: z.unknown().optional(),
  error: z.unknown().optional(),
  params: z.object({ result: z.object({ slot: z.number() }) }).optional(),
});

/** Only the slot subscription will ever send anything, so these cost next to nothing. */
function subscriptionsAt(commitment: Commitment): [ReliedOn, unknown[]][] {
  const unused = bs58.encode(randomBytes(32));
  const options = { commitment, encoding: "base64" };
  const filters = [{ memcmp: { offset: TOKEN_OWNER_OFFSET, bytes: unused } }];
  return [
    ["slotSubscribe", []],
    ["accountSubscribe", [unused, options]],
    ["logsSubscribe", [{ mentions: [unused] }, { commitment }]],
    ["programSubscribe", [TOKEN_PROGRAM, { ...options, filters }]],
    ["signatureSubscribe", [bs58.encode(randomBytes(64)), { commitment }]],
  ];
}

interface Heard {
  /** By the request's place in the list. */
  answers: Map<number, z.infer<typeof messageSchema>>;
  slot?: number;
}

/** Resolves when every request is answered and a slot has arrived, or on time-out. The result keeps updating. */
function listen(socket: WebSocket, requests: [ReliedOn, unknown[]][]): Promise<Heard> {
  const heard: Heard = { answers: new Map() };
  return new Promise((resolve, reject) => {
    setTimeout(resolve, TIMEOUT_MS, heard).unref();
    socket.on("error", () => reject(new Error("It cannot be reached. Check SOLANA_WS_URL.")));
    socket.on("close", () => resolve(heard));
    socket.on("open", () =>
      requests.forEach(([method, params], id) => socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }))),
    );
    socket.on("message", (frame: Buffer) => {
      try {
        const message = messageSchema.parse(JSON.parse(frame.toString()));
        if (typeof message.id === "number") heard.answers.set(message.id, message);
        heard.slot = message.params?.result.slot ?? heard.slot;
      } catch {
        return;
      }
      const noSlotsToCome = typeof heard.answers.get(0)?.result !== "number";
      if (heard.answers.size === requests.length && (heard.slot !== undefined || noSlotsToCome)) resolve(heard);
    });
  });
}

async function checkSlots(heard: Heard, readSlot: () => Promise<number>): Promise<string> {
  if (heard.slot === undefined)
    throw new Error(`It reports no slots, or is over ${TIMEOUT_MS / 1_000} s late. Check SOLANA_WS_URL.`);
  // A node that will not give its slot is reported by another check.
  const behind = (await readSlot().catch(() => 0)) - heard.slot;
  if (behind > LAG_SLOTS.late)
    throw new Error(`${LATE_SOCKET.what}, by ${behind} slots. Choose another in SOLANA_WS_URL.`);
  return "reports slots";
}

export async function checkSocket(
  name: string,
  url: string,
  { commitment, readSlot }: { commitment: Commitment; readSlot: () => Promise<number> },
): Promise<Finding[]> {
  const socket = new WebSocket(url);
  const requests = subscriptionsAt(commitment);
  const hearing = listen(socket, requests);
  const slots = await examine([name, async () => checkSlots(await hearing, readSlot)]);
  const { answers } = await hearing.catch((): Heard => ({ answers: new Map() }));
  socket.terminate();
  if (answers.size === 0) return [slots];
  const each = requests.map(([method], id) =>
    examine([
      `${name}, ${method}`,
      () => {
        const { result, error } = answers.get(id) ?? {};
        if (typeof result !== "number") throw explainNodeError(method, subscriptionError(method, error));
        return "is taken";
      },
    ]),
  );
  return [slots, ...(await Promise.all(each))];
}
