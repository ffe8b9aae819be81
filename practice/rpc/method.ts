import type { z } from "zod";
import { describeIssues } from "../../protocol/base/errors";
import { type Chain, FINALITY_SLOTS } from "../chain/chain";
import { type Options, RpcError } from "./encoding";

export type RpcMethod = (chain: Chain, params: unknown[]) => unknown;

/** Checks positional parameters, of which the last ones may be left out. */
export function parseParams<Shape extends [z.ZodType, ...z.ZodType[]]>(
  shape: Shape,
  params: unknown[],
): z.output<z.ZodTuple<Shape, null>> {
  const values = shape.map((schema, index) => {
    const parsed = schema.safeParse(params[index]);
    if (!parsed.success)
      throw new RpcError(-32602, `Invalid param ${index + 1}: ${describeIssues(parsed.error.issues)}`);
    return parsed.data;
  });
  return values as z.output<z.ZodTuple<Shape, null>>;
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
