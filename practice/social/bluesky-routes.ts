import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { type Clock, repeat, together } from "../../protocol/base/clock";
import type { BlueskyNetwork, JetstreamEvent } from "./bluesky-network";
import { blueskyAuthors } from "./cast";
import { drawAvatar } from "./drawings";
import type { Ipfs } from "./ipfs";

const PING_MS = 30_000;

const several = z.preprocess((value) => [value ?? []].flat(), z.array(z.string()));
const subscribeSchema = z.object({
  wantedDids: several.default([]),
  cursor: z.coerce.number().default(Infinity),
  requireHello: z.stringbool().default(false),
});
const helloSchema = z.object({ type: z.literal("options_update"), payload: z.object({ wantedDids: several }) });
const actorsSchema = z.object({ actors: several.pipe(z.array(z.string()).min(1).max(25)) });

/** Jetstream, and the lookup of profiles. */
export function blueskyRoutes(app: FastifyInstance, bluesky: BlueskyNetwork, ipfs: Ipfs, clock: Clock): void {
  app.get("/subscribe", { websocket: true }, (socket, { query }) => {
    const { wantedDids, cursor, requireHello } = subscribeSchema.parse(query);
    function begin(dids: string[]): void {
      const send = (event: JetstreamEvent): void => {
        if (dids.length === 0 || dids.includes(event.did)) socket.send(JSON.stringify(event));
      };
      bluesky.events.filter(({ time_us }) => time_us >= cursor).forEach(send);
      // Events about accounts obey `wantedDids` too, so whoever watches quiet accounts gets nothing but pings.
      const stopPings = repeat(clock, PING_MS, () => socket.ping());
      socket.on("close", together(bluesky.happened.listen(send), stopPings));
    }
    if (!requireHello) return begin(wantedDids);
    socket.once("message", (frame: Buffer) => {
      try {
        begin(helloSchema.parse(JSON.parse(frame.toString())).payload.wantedDids);
      } catch {
        socket.close();
      }
    });
  });

  app.get("/xrpc/app.bsky.actor.getProfiles", ({ host, query }) => {
    const { actors } = actorsSchema.parse(query);
    const found = blueskyAuthors.filter(({ id, handle }) => actors.includes(id) || actors.includes(handle));
    return {
      profiles: found.map(({ id, handle, name, bio, followers }) => ({
        did: id,
        handle,
        displayName: name,
        description: bio,
        avatar: `http://${host}/ipfs/${ipfs.add(drawAvatar(followers))}`,
        followersCount: followers,
      })),
    };
  });
}
