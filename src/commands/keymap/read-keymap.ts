import { z } from "zod";
import { describeIssues, messageOf } from "../../../protocol/base/errors";
import type { Typed } from "../../../protocol/trading/typed";
import { parseOrderLine } from "../../../protocol/trading/line/parse";
import { readBinding, whyNotForTrading } from "./binding-text";
import type { Keymap } from "./keymap";

const bindingSchema = z.string("must be a key, written as text").transform((text, context) => {
  const { value, error } = readBinding(text);
  if (error !== undefined) context.addIssue(error);
  return value ?? "";
});

const savedLineSchema = z
  .strictObject({
    key: bindingSchema,
    line: z.string("must be an order line").trim().max(500),
    walletId: z.string().nullish(),
    walletIds: z.array(z.string()).optional(),
    preset: z.number().optional(),
  })
  .superRefine(({ key, line }, context) => {
    const { fault } = parseOrderLine(line);
    const problem = whyNotForTrading(key) ?? (fault && `"${line}": ${fault.message}`);
    if (problem) context.addIssue(problem);
  });

/** A single key need not be in a list, and null means no keys. */
const bindingsSchema = z.preprocess(
  (given) => (given === null || given === "" ? [] : typeof given === "string" ? [given] : given),
  z.array(bindingSchema, "must be a list of keys").transform((bindings) => [...new Set(bindings)]),
);

const keymapSchema = z.strictObject({
  version: z.literal([1, "1"], "must be 1; this keymap may be from a later Mintwire").transform(Number).default(1),
  keys: z.record(z.string().trim(), bindingsSchema, "must list keys by command").default({}),
  lines: z
    .array(savedLineSchema, "must be a list")
    .refine((lines) => new Set(lines.map(({ key }) => key)).size === lines.length, "two lines have the same key")
    .default([]),
});

export function readKeymap(text: string): Typed<Keymap> {
  let json: unknown;
  try {
    // Text copied from a chat may still be in its code fence.
    json = JSON.parse(text.trim().replace(/^```\w*|```$/g, ""));
  } catch (error) {
    return { error: `It is not JSON: ${messageOf(error)}` };
  }
  const { data, error } = keymapSchema.safeParse(json);
  return error ? { error: describeIssues(error.issues) } : { value: data };
}
