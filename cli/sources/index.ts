import { bluesky } from "./bluesky";
import type { SourceDefinition } from "./definition";
import { webhook } from "./webhook";
import { x } from "./x";

export const sourceDefinitions: SourceDefinition[] = [x, bluesky, webhook];
export const sourceLabels = sourceDefinitions.flatMap(({ labels }) => labels);
