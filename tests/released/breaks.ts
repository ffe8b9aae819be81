import { isDeepStrictEqual } from "node:util";

/** A JSON Schema. */
export interface Schema {
  type?: string | string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  [keyword: string]: unknown;
}

/** A request may come to accept more, and a reply may come to promise more. Neither may do the reverse. */
export type Direction = "request" | "reply";

/** Each with what it is when a schema leaves it out. */
const LOWER_LIMITS = { minimum: -Infinity, exclusiveMinimum: -Infinity, minLength: 0, minItems: 0 };
const UPPER_LIMITS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];
const NESTED = ["items", "additionalProperties", "propertyNames"];
/** The comparison does not look inside these, so it must not pass a schema that has one. */
const NOT_COMPARED = ["$ref", "allOf", "not"];

/** The alternatives of a union, each with at most one type and one fixed value. */
function variantsOf(schema: Schema): Schema[] {
  const { anyOf, oneOf, enum: values, ...rest } = schema;
  const union = anyOf ?? oneOf ?? values?.map((value) => ({ const: value }));
  if (union) return union.flatMap((variant) => variantsOf({ ...rest, ...variant }));
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

const covers = (wide: Schema, narrow: Schema) =>
  wide.type === undefined || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");

const nameOf = (variant: Schema) => ("const" in variant ? JSON.stringify(variant.const) : (variant.type ?? "anything"));

const fewest = (lists: string[][]) => lists.sort((a, b) => a.length - b.length)[0];

function tightenedRules(old: Schema, now: Schema): string[] {
  return [
    ...Object.keys(LOWER_LIMITS).filter((limit) => Number(now[limit]) > Number(old[limit] ?? LOWER_LIMITS[limit])),
    ...UPPER_LIMITS.filter((limit) => Number(now[limit]) < Number(old[limit] ?? Infinity)),
    ...["pattern", "format", "multipleOf"].filter((rule) => rule in now && now[rule] !== old[rule]),
    ...(now.additionalProperties === false && old.additionalProperties !== false ? ["additionalProperties"] : []),
    // zod does not describe the default of a field that it preprocesses.
    ...("default" in old && "default" in now && !isDeepStrictEqual(old.default, now.default) ? ["default"] : []),
  ];
}

function variantBreaks(old: Schema, now: Schema, direction: Direction, path: string): string[] {
  const found = NOT_COMPARED.filter((word) => word in old || word in now).map((word) => `${path} uses ${word}`);
  for (const [field, schema] of Object.entries(old.properties ?? {})) {
    const kept = now.properties?.[field];
    found.push(...(kept ? breaks(schema, kept, direction, `${path}.${field}`) : [`${path}.${field} is gone`]));
  }
  for (const part of NESTED) {
    const [was, is] = [old[part], now[part] ?? {}];
    if (typeof was === "object" && typeof is === "object")
      found.push(...breaks(was as Schema, is as Schema, direction, `${path}[]`));
  }
  for (const [at, item] of ((old.prefixItems ?? []) as Schema[]).entries())
    found.push(...breaks(item, now.prefixItems?.[at] ?? {}, direction, `${path}[${at}]`));

  const requiredOnlyBy = (one: Schema, other: Schema) =>
    (one.required ?? []).filter((field) => !other.required?.includes(field));
  if (direction === "reply") {
    const optional = requiredOnlyBy(old, now).filter((field) => now.properties?.[field]);
    return [...found, ...optional.map((field) => `${path}.${field} may now be left out`)];
  }
  return [
    ...found,
    ...requiredOnlyBy(now, old).map((field) => `${path}.${field} is now required`),
    ...tightenedRules(old, now).map((rule) => `${path} has a new ${rule}`),
  ];
}

/** What would fail in a program written against the old schema. A reply may gain values of an enum. */
export function breaks(old: Schema, now: Schema, direction: Direction, path: string): string[] {
  const [olds, nows] = [variantsOf(old), variantsOf(now)];
  const typeFits = (was: Schema, is: Schema) => (direction === "request" ? covers(is, was) : covers(was, is));
  const valueFits = (was: Schema, is: Schema) => !("const" in is) || is.const === was.const;

  const lost = olds.flatMap((was) => {
    const matches = nows.filter((is) => typeFits(was, is) && valueFits(was, is));
    const closest = fewest(matches.map((is) => variantBreaks(was, is, direction, path)));
    if (closest) return closest;
    return direction === "request" || "const" in was ? [`${path} can no longer be ${nameOf(was)}`] : [];
  });
  if (direction === "request") return lost;
  const gained = nows.flatMap((is) => {
    const matches = olds.filter((was) => typeFits(was, is));
    const closest = fewest(matches.map((was) => variantBreaks(was, is, direction, path)));
    return closest ?? [`${path} may now be ${nameOf(is)}`];
  });
  return [...new Set([...lost, ...gained])];
}
