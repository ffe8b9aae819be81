import { loadDamm, loadDbc } from "./dbc/sdk";
import { pumpSdk, pumpSwapSdk } from "./pump/sdk";

/**
 * Loads the SDKs that are otherwise loaded on first use. A standby does this early, so that a takeover is not delayed.
 */
export function preloadVenues(): void {
  for (const load of [pumpSdk, pumpSwapSdk, loadDbc, loadDamm]) load();
}
