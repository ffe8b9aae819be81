import { onTestFinished } from "vitest";
import { doJob, type JobRunner } from "../../server/research/replay/job";
import { addPaperWallet } from "../paper/support";
import { startRules } from "../rules/support";
import { SOL } from "../support/rig";
import { tempFolder } from "../support/temp-folder";

/** The job is copied, as it is on its way to a process of its own. */
const runHere: JobRunner = async (job, onProgress) => JSON.stringify(doJob(structuredClone(job), onProgress));

/** The rules' rig, recording to a folder of its own, with a paper wallet. */
export async function startResearch({ env = {}, runJob = runHere, ...more } = {}) {
  const { path: folder, remove } = tempFolder();
  onTestFinished(remove);
  const rules = await startRules({
    env: { NODE_CREDITS_PER_MONTH: "10m", ...env },
    recordings: { folder, runJob },
    ...more,
  });
  const { rig, user } = rules;
  const paper = await addPaperWallet(rig, 100n * SOL);
  async function ask(path: string, request: object) {
    const { status, body } = await user.call("POST", `/research/${path}`, request);
    if (status !== 200) throw new Error(body.error);
    return body;
  }
  return {
    ...rules,
    folder,
    paper,
    replay: (line: string, options = {}) => ask("replay", { line, walletId: paper.id, ...options }),
    compare: (request: object) => ask("compare", request),
    /** A launch, a post with its address, and then each move a few seconds after the last. */
    async call(moves: number[], text = "ape") {
      const mint = await rules.launch();
      const post = rules.post(`${text} ${mint}`);
      for (const percent of moves) {
        await rig.clock.advance(2_500);
        rig.world.drills.move({ mint, percent });
      }
      await rig.clock.advance(2_500);
      return { mint, post };
    },
  };
}
