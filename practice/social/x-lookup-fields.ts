import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";

/** Of what X's OpenAPI 2.167 allows in a lookup or a search, the part that the net can supply. */
const ALLOWED: Partial<Record<string, string>> = {
  "post.fields": "attachments,created_at,display_text_range,entities,id,lang,note_post,public_metrics,text",
  expansions: "attachments.media_keys,author_id,in_reply_to_user_id,referenced_posts",
  "user.fields": "description,id,name,profile_image_url,protected,public_metrics,username,verified,verified_type",
  "media.fields": "alt_text,height,media_key,preview_image_url,type,url,variants,width",
};

/** X refuses a whole call for one field that its schema lacks. That goes for all of `tweet.fields`. */
export async function refuseUnknownFields({ query }: FastifyRequest, reply: FastifyReply): Promise<void> {
  const errors = Object.entries(z.record(z.string(), z.string()).parse(query))
    .filter(([name]) => name === "expansions" || name.endsWith(".fields"))
    .flatMap(([name, values]) => {
      const unknown = values.split(",").filter((value) => !ALLOWED[name]?.split(",").includes(value));
      return unknown.map((value) => ({ message: `The \`${name}\` query parameter value [${value}] is not allowed` }));
    });
  if (errors.length > 0) await reply.code(400).send({ title: "Invalid Request", errors });
}
