import { Refusal } from "../../../protocol/base/errors";

export const unsafe = (cause: string): Refusal =>
  new Refusal("order.unsafe", `Jupiter's transaction was not signed: ${cause}.`);
