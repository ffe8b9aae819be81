import type { Post, PostUser } from "../../protocol/posts/post";
import { startFundsRig } from "../support/funds-rig";
import { makePost } from "../support/posts";

export const ADA = { screen_name: "ada", id_str: "1" };

/** The practice trader, with @ada watched and a slippage that lets a rule's buys fill. */
export async function startRules(overrides: Parameters<typeof startFundsRig>[0] = {}) {
  const funds = await startFundsRig(overrides);
  const { rig } = funds;
  const user = await funds.signIn("practice");
  const { list } = rig.engine.watching;
  await list.add([{ network: "x", handle: "ada" }]);
  await list.noteLookups([
    [list.all().find(({ handle }) => handle === "ada")!, { account_id: "1", name: "Ada", followers: 1 }],
  ]);
  await rig.engine.settings.change(user.id, { tradingPreferences: { slippagePercentage: 20 } });
  let serial = 0;

  const write = (text: string, more: Partial<Post> = {}, author: Partial<PostUser> = ADA) =>
    makePost(text, author, { created_at: new Date(rig.clock.now()).toISOString(), ...more });
  return {
    ...funds,
    user,
    write,
    post(...given: Parameters<typeof write>) {
      const post = write(...given);
      rig.engine.posts.add([post]);
      return post;
    },
    /** Resolves once the server knows the coin. */
    async launch(options = {}) {
      const mint = rig.launch(options);
      await rig.clock.advance(600);
      return mint;
    },
    async arm(line: string, more = {}) {
      const id = `r${++serial}`;
      const { status, body } = await user.call("POST", "/automations/rules", { id, line, ...more });
      if (status !== 200) throw new Error(body.error);
      return {
        id,
        armed: body,
        view: async () => (await user.get("/automations/rules")).find((rule: { id: string }) => rule.id === id),
        /** Oldest first, after this much time has passed. */
        async matches(afterMs = 1_500) {
          await rig.clock.advance(afterMs);
          return (await user.get(`/automations/rules/${id}/matches`)).toReversed();
        },
      };
    },
  };
}
