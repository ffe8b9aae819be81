import { Random } from "../practice/random";
import { AUTHORS, modelOf } from "./replay/made-up-recordings";
import { filesIn, folderIn, inScratch, withReader } from "./replay/scratch";
import { venuePaths } from "./replay/venue-paths";
import type { Result } from "./result";

const HELD = { line: "when tier1 coin buy 0.1 sl 90 tp 900", authors: AUTHORS, recordings: 4, states: 5_000 };

/** No exit is reached, so every state is restored and quoted. */
async function stateCosts(scratch: string): Promise<Result[]> {
  const random = new Random(1);
  const states = HELD.recordings * HELD.states;
  const paths = await venuePaths(HELD.states);
  return withReader(async ({ call }) => {
    const results: Result[] = [];
    for (const [venue, path] of paths) {
      const folder = folderIn(scratch, venue);
      for (let place = 0; place < HELD.recordings; place++) modelOf(random, [path]).write(folder, place, AUTHORS[0]!);
      const bytes = filesIn(folder).reduce((sum, { size }) => sum + size, 0);
      await call("replay", { ...HELD, folder });
      const { open, seconds } = await call("replay", { ...HELD, folder });
      if (open !== HELD.recordings) throw new Error(`Only ${open} trades on ${venue} were held to the end`);
      const measured = `${(bytes / states).toFixed(0)} bytes, and ${((seconds * 1e6) / states).toFixed(1)} µs to replay`;
      results.push({ name: `One state of a held coin on ${venue}`, measured });
    }
    return results;
  });
}

export const run = (): Promise<Result[]> => inScratch(stateCosts);
