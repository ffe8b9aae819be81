import { z } from "zod";
import { RpcError } from "./encoding";

const requestSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string(),
  params: z.array(z.unknown()).nullish(),
});

/** Answers one JSON-RPC 2.0 request, or a batch of them. */
export function answer(request: unknown, call: (method: string, params: unknown[]) => unknown): unknown {
  if (Array.isArray(request)) return request.map((one) => answer(one, call));
  const parsed = requestSchema.safeParse(request);
  if (!parsed.success) return { jsonrpc: "2.0", id: null, error: { code: -32600, message: "Invalid request" } };
  const { id = null, method, params } = parsed.data;
  try {
    return { jsonrpc: "2.0", id, result: call(method, params ?? []) };
  } catch (error) {
    if (!(error instanceof RpcError)) throw error;
    return { jsonrpc: "2.0", id, error: { code: error.code, message: error.message, data: error.data } };
  }
}
