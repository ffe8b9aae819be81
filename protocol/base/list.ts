import { z } from "zod";

/**
 * For a list in a request. zod checks every item before the length, which takes seconds for a huge list of wrong
 * items, so the length is checked here first.
 */
export function lengthFirst<List extends z.ZodArray | z.ZodRecord>(list: List, most: number): z.ZodPreprocess<List> {
  return z.preprocess((value, context) => {
    const items = typeof value === "object" && value !== null && !Array.isArray(value) ? Object.keys(value) : value;
    if (Array.isArray(items) && items.length > most) context.addIssue(`must hold at most ${most} items`);
    return value;
  }, list);
}

export const listOf = <Item extends z.ZodType>(
  item: Item,
  most: number,
  least = 0,
): z.ZodPreprocess<z.ZodArray<Item>> => lengthFirst(z.array(item).min(least).max(most), most);
