import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Clock } from "../../protocol/base/clock";
import { drillAuthor } from "./cast";
import type { XNetwork } from "./x-network";
import { matches, openStream, pageOf } from "./x-replies";

const MOST_RULES = 1_000;
const LONGEST_RULE = 1_024;

const newRuleSchema = z.object({ value: z.string(), tag: z.string().optional() });
const changeSchema = z.union([
  z.object({ add: z.array(newRuleSchema) }),
  z.object({ delete: z.object({ ids: z.array(z.string()) }) }),
]);
type Rule = z.infer<typeof newRuleSchema> & { id: string };

/** X's filtered stream. It opens with a rule of its own, so that a drill's post arrives whoever is watched. */
export function filteredStreamRoutes(app: FastifyInstance, x: XNetwork, clock: Clock): void {
  let rules: Rule[] = [{ id: "1", tag: "drills", value: `from:${drillAuthor.handle}` }];
  let serial = 1;

  function faultOf(value: string, adding: number): string | undefined {
    if (value.length > LONGEST_RULE) return "Invalid Rule";
    if (rules.some((rule) => rule.value === value)) return "DuplicateRule";
    return rules.length + adding > MOST_RULES ? "RulesCapExceeded" : undefined;
  }

  app.get("/2/tweets/search/stream/rules", ({ query }) => pageOf(rules, query));

  app.post("/2/tweets/search/stream/rules", ({ body }) => {
    const change = changeSchema.parse(body);
    if ("delete" in change) {
      const { ids } = change.delete;
      const deleted = rules.filter(({ id }) => ids.includes(id)).length;
      rules = rules.filter(({ id }) => !ids.includes(id));
      return { meta: { summary: { deleted, not_deleted: ids.length - deleted } } };
    }
    const { length } = change.add;
    const errors = change.add
      .map(({ value }) => ({ value, title: faultOf(value, length) }))
      .filter(({ title }) => title);
    if (errors.length > 0) return { errors, meta: { summary: { created: 0, not_created: length } } };
    const data = change.add.map((rule) => ({ ...rule, id: String(++serial) }));
    rules.push(...data);
    return { data, meta: { summary: { created: length, not_created: 0 } } };
  });

  app.get("/2/tweets/search/stream", ({ host }, reply) =>
    openStream(reply, clock, (send) =>
      x.published.listen((post) => {
        const matching_rules = rules.filter(({ value }) => matches(value, post)).map(({ id, tag }) => ({ id, tag }));
        if (matching_rules.length > 0)
          send({ data: x.data(post), includes: x.includes([post], `http://${host}`), matching_rules });
      }),
    ),
  );
}
