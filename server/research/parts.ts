import type { Recorder } from "./recordings/recorder";
import type { Research } from "./research";

export interface ResearchParts {
  research: Research;
  recorder: Recorder;
}
