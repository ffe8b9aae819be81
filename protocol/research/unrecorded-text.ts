import { durationText } from "../text/duration";

export function unrecordedText(unrecordedMs: number): string {
  const minutes = Math.ceil(unrecordedMs / 60_000);
  return `Recording was off for ${durationText(minutes * 60)} of that time, so those posts are missing.`;
}
