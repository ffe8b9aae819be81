import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { recordingsFolder } from "../../cli/data/data-folder";
import { planHistory } from "../../cli/data/practice-history";
import { recordPast } from "../../cli/data/record-past";
import { listRecordings } from "../../server/research/recordings/recording-file";
import { tempFolder } from "../support/temp-folder";
import { startResearch } from "./support";

const filesIn = (folder: string) =>
  listRecordings(folder).map((name) => `${name} ${readFileSync(join(folder, name), "base64")}`);

test("the practice history scores authors by their characters, and is the same after an interrupted start", async () => {
  const { rig, user, folder, replay } = await startResearch();
  await rig.engine.settings.change(user.id, { tradingPreferences: { slippagePercentage: 10 } });
  const now = rig.clock.now();
  // The scores are asked for while it is still being written.
  void rig.engine.recordingStore.load(() => recordPast(folder, 1, now));
  const { authors, recordings, damaged, simulated } = await user.get("/research/authors");
  expect({ damaged, simulated }).toEqual({ damaged: 0, simulated: true });
  expect((await user.get("/research")).recordings).toBe(recordings);

  const scores = new Map<string, { medianPercent: number } | null>(authors.map(({ name, score }) => [name, score]));
  const median = (name: string) => scores.get(name)!.medianPercent;
  for (const name of ["Orbit Works", "City Zoo Keepers", "Curve Watcher 📈"]) expect(median(name)).toBeGreaterThan(20);
  for (const name of ["Parks Bureau", "Trench Notes", "Night Shift Dev"]) expect(median(name)).toBeLessThan(0);
  expect(median("Night Shift Dev")).toBeLessThan(median("Parks Bureau"));
  expect([...scores.keys()].filter((name) => !scores.get(name)).sort()).toEqual(["Fresh Account", "Reply Machine"]);
  expect(scores.has("Drill Desk")).toBe(false);
  const { trades } = await replay("when @practice_nightshiftdev coin buy 0.1 deleted 100", { everyPost: true });
  expect(trades.filter(({ text, ending }) => text === null && ending !== "open").length).toBeGreaterThan(3);

  const data = tempFolder();
  onTestFinished(data.remove);
  const other = recordingsFolder(data.path);
  const stop = new AbortController();
  mkdirSync(other);
  const interrupted = planHistory(data.path, 1, now)!(stop.signal);
  while (listRecordings(other).length < 3) await nextTurn();
  stop.abort();
  await interrupted;
  expect(listRecordings(other).length).toBeLessThan(recordings);
  await planHistory(data.path, 2, now + 60_000)!(new AbortController().signal);
  expect(filesIn(other)).toEqual(filesIn(folder));
  expect(planHistory(data.path, 1, now + 120_000)).toBeUndefined();
});
