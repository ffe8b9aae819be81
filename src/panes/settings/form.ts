import type { SectionName, Settings } from "../../../protocol/accounts/settings";
import type { Unit } from "./units";
import type { ListKind } from "./lists";

export interface NumberControl {
  kind: "number";
  unit: Unit;
  step: number;
  /** What a blank entry means, if it may be blank. */
  blank?: string;
}

export type Control =
  | NumberControl
  | { kind: "range"; unit: Unit; step: number }
  | { kind: "toggle" }
  | { kind: "list"; list: ListKind }
  | { kind: "strategy" }
  | { kind: "oneOf" | "anyOf"; options: readonly { value: string; label: string }[] };

export type Values = Record<string, unknown>;

export type FormField<Section = Values> = Control & {
  key: keyof Section & string;
  label: string;
  hint?: string;
  shown?: (values: Section) => boolean;
};

export interface Form<Name extends SectionName = SectionName, Section = Values> {
  name: Name;
  description: string;
  /** The body of the toast after a save. */
  saved: string;
  /** The body of the toast after a failed one. */
  failed: string;
  fields: FormField<Section>[];
}

/** Checks the fields against the section's type, which the parts that draw any form need not know. */
export function form<Name extends SectionName>(declared: Form<Name, Settings[Name]>): Form {
  return declared as unknown as Form;
}
