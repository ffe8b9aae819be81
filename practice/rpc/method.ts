import { z } from "zod";
import { describeIssues } from "../../protocol/errors";
import { type Chain, FINALITY_SLOTS } from "../chain/chain";
import { type Options, RpcError } from "./encoding";

export type RpcMethod = (chain: Chain, params: unknown[]) => unknown;

/** Checks positional parameters, of which the last ones may be left out. */
export function parseParams<Shape extends [z.ZodType, ...z.ZodType[]]>(
  shape: Shape,
  params: unknown[],
): z.output<z.ZodTuple<Shape, null>> {
  const parsed = z.tuple(shape).safeParse(shape.map((_, index) => params[index]));
  if (!parsed.success) throw new RpcError(-32602, `Invalid params: ${describeIssues(parsed.error.issues)}`);
  return parsed.data;
}

export function method<Shape extends [z.ZodType, ...z.ZodType[]]>(
  shape: Shape,
  handle: (chain: Chain, ...params: z.output<z.ZodTuple<Shape, null>>) => unknown,
): RpcMethod {
  return (chain, params) => handle(chain, ...parseParams(shape, params));
}

/** Like a real node, it means "finalized" when no commitment is named. */
export function slotAt(chain: Chain, { commitment = "finalized" }: Options): number {
  return commitment === "finalized" ? chain.slot - FINALITY_SLOTS : chain.slot;
}

export function inContext(chain: Chain, value: unknown): object {
  return { context: { slot: chain.slot }, value };
}
