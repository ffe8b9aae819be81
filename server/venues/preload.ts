import { loadDamm, loadDbc } from "./dbc/sdk";
import { pumpSdk, pumpSwapSdk } from "./pump/sdk";

/** Loads what is otherwise loaded on first use. A standby has time for it now, and none when it takes over. */
export function preloadVenues(): void {
  for (const load of [pumpSdk, pumpSwapSdk, loadDbc, loadDamm]) load();
}
