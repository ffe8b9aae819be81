import type { Recorder } from "./recordings/recorder";
import type { RecordingStore } from "./recordings/recording-store";
import type { Research } from "./research";

export interface ResearchParts {
  research: Research;
  recorder: Recorder;
  recordingStore: RecordingStore;
}
