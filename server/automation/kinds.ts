import { CoinAlerts } from "./alerts/coin-alerts";
import { Exits } from "./exits/exits";
import { RestingOrders } from "./resting/resting-orders";
import { Rules } from "./rules/rules";

/** Every kind of automation. They start in this order, so a price reaches the exits first. */
const KINDS = {
  exits: Exits,
  resting: RestingOrders,
  rules: Rules,
  coinAlerts: CoinAlerts,
};

export type Kinds = { [Name in keyof typeof KINDS]: InstanceType<(typeof KINDS)[Name]> };

/** All that any kind's constructor asks for. */
export type KindNeeds = (typeof KINDS)[keyof typeof KINDS] extends new (
  parts: infer Own,
  runner: infer Shared,
) => unknown
  ? Own & Shared
  : never;

export function createKinds(parts: KindNeeds): Kinds {
  const made = Object.entries(KINDS).map(([name, Kind]) => [name, new Kind(parts, parts)]);
  return Object.fromEntries(made) as Kinds;
}
