import { onTestFinished } from "vitest";
import { createLog } from "../../server/base/log";

const ERROR_LEVEL = 50;

/** A log that fails the test if the server reports a bug. A test that expects one takes it out of `lines`. */
export function strictLog(lines: string[] = []) {
  onTestFinished(() => {
    const errors = lines.filter((line) => JSON.parse(line).level >= ERROR_LEVEL);
    if (errors.length > 0) throw new Error(`The server logged errors:\n${errors.slice(0, 3).join("")}`);
  });
  return createLog("debug", { write: (line) => void lines.push(line) });
}
