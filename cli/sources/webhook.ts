import { z } from "zod";
import { WEBHOOK, Webhook } from "../../server/posts/webhook/webhook";
import { readSettings, wholeNumber } from "../settings/settings";
import type { SourceDefinition } from "./definition";

const settings = z.object({
  WEBHOOK_SECRET: z.string().min(16, "must have at least 16 characters").optional(),
  WEBHOOK_SILENCE_SECONDS: wholeNumber(0, 86_400).default(120),
});

export const webhook: SourceDefinition = {
  labels: [WEBHOOK],
  settings,
  key: "WEBHOOK_SECRET",
  check: () => "takes signed posts at /api/sources/webhook",
  wire({ env, launcher, clock }) {
    const { WEBHOOK_SECRET: secret, WEBHOOK_SILENCE_SECONDS: seconds } = readSettings(
      settings.required({ WEBHOOK_SECRET: true }),
      env,
    );
    const postWebhook = new Webhook({ secret, silenceMs: seconds * 1_000, launcher, clock });
    return { sources: [postWebhook], parts: { postWebhook } };
  },
};
