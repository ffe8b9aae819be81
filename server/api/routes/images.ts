import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import type { Routes } from "../api";

const querystring = z.object({ source: z.string(), proof: z.string() });
const response = {
  200: { description: "The image.", content: { "image/*": { schema: z.unknown() } } },
  204: z.undefined().describe("It could not be fetched."),
};

export const imageRoutes: Routes = (api, { imageLinks, imageCache }) => {
  api.get("/image", { schema: { querystring, response } }, async ({ query: { source, proof } }, reply) => {
    if (!imageLinks.isOurs(source, proof)) throw new Refusal("request.invalid", "This server did not issue that link.");
    const image = await imageCache.get(source);
    // A stranger's broken picture is ordinary, and an error status would fill the browser's console.
    if (!image) return reply.code(204).send();
    return reply
      .type(image.type)
      .header("cache-control", "private, max-age=86400")
      .header("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
      .send(image.body);
  });
};
