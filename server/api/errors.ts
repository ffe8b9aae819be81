import type { FastifyError } from "fastify";
import { hasZodFastifySchemaValidationErrors } from "fastify-type-provider-zod";
import { describeIssues, Refusal } from "../../protocol/base/errors";
import { DatabaseLost } from "../base/database-lost";
import type { Log } from "../base/log";
import { MOST_BODY_BYTES } from "./limits";

/** The outcome is unknown: the request may have been carried out. */
export const uncertain = (): Refusal =>
  new Refusal(
    "service.uncertain",
    "The engine was interrupted, so this may or may not have been done. Look before you try again. An order can safely be sent again under the same tradeId.",
  );

/** Anything unexpected is logged, and the client learns only that it happened. */
export function toRefusal(error: unknown, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof DatabaseLost) return uncertain();
  if (hasZodFastifySchemaValidationErrors(error)) {
    const issues = error.validation.map(({ instancePath, message = "is not valid" }) => ({
      path: instancePath.split("/").filter(Boolean),
      message,
    }));
    return new Refusal("request.invalid", describeIssues(issues));
  }
  const { statusCode = 500, message } = error as FastifyError;
  if (statusCode === 413)
    return new Refusal(
      "request.tooLarge",
      `The request's body is too large. The limit is ${MOST_BODY_BYTES / 1_024} kB.`,
    );
  if (statusCode === 404) return new Refusal("route.unknown", "There is nothing at this address.");
  if (statusCode < 500) return new Refusal("request.invalid", message);
  log.error({ err: error }, "a request failed");
  return new Refusal("server.fault", "Something went wrong on the server. Its log has the cause.");
}
