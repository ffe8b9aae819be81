import type { Environment } from "../settings/environment";
import { sourceDefinitions } from "../sources";
import { readPostSettings } from "../wiring/post-settings";
import type { Check } from "./service-checks";

/** One check for each source that is on. */
export function sourceChecks(env: Environment): Check[] {
  const { isOn } = readPostSettings(env);
  const checks = sourceDefinitions.flatMap((source) =>
    source.labels
      .filter(({ name }) => isOn(name))
      .map(({ name, title }): Check => [title, () => source.check(env, name)]),
  );
  if (checks.length > 0) return checks;
  return [["Posts", () => "POST_SOURCES turns every source off, so the feed will be empty"]];
}
