import type { ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import websocket from "@fastify/websocket";
import Fastify, { type FastifyReply, type FastifyRequest } from "fastify";
import { expect, onTestFinished } from "vitest";
import { wirePosts } from "../../../cli/wiring/posts";
import { settingsFor } from "../../../practice/practice-net";
import { BlueskyNetwork } from "../../../practice/social/bluesky-network";
import { Ipfs } from "../../../practice/social/ipfs";
import { socialRoutes, X_BEARER_TOKEN } from "../../../practice/social/routes";
import { type PostDraft, XNetwork } from "../../../practice/social/x-network";
import { together } from "../../../protocol/base/clock";
import type { Post } from "../../../protocol/posts/post";
import type { Network, SourceName } from "../../../protocol/posts/sources";
import { ImageLinks } from "../../../server/media/image-links";
import { openDatabase } from "../../../server/store/database";
import { callJson } from "../../support/api-client";
import { strictLog } from "../../support/strict-log";
import { VirtualClock } from "../../support/virtual-clock";

type Override = (request: FastifyRequest, reply: FastifyReply) => unknown;

export const eventually = <Value>(read: () => Value) => expect.poll(read, { interval: 5, timeout: 15_000 });

/**
 * The real sources, wired from settings, against the practice net's X and Bluesky on loopback and on a virtual clock.
 * A test takes over a route, such as "GET /2/tweets", through `overrides`; one that returns undefined lets it through.
 */
export async function startSocial(settings: Record<string, string> = {}) {
  const clock = new VirtualClock();
  const ipfs = new Ipfs();
  const [x, bluesky] = [new XNetwork(ipfs), new BlueskyNetwork()];
  const overrides = new Map<string, Override>();
  const calls: { route: string; query: Record<string, string>; body: unknown }[] = [];
  const app = Fastify({ forceCloseConnections: true });
  await app.register(websocket);
  let anyToken = false;
  app.addHook(
    "onRequest",
    async ({ headers }) => void (anyToken && (headers.authorization = `Bearer ${X_BEARER_TOKEN}`)),
  );
  app.addHook("preHandler", async (request, reply) => {
    const route = `${request.method} ${request.url.split("?")[0]}`;
    calls.push({ route, query: request.query, body: request.body });
    const answer = await overrides.get(route)?.(request, reply);
    if (answer !== undefined && !reply.sent) await reply.send(answer);
  });
  // Its heartbeats have a clock of their own, so that a test can withhold them.
  const netClock = new VirtualClock();
  socialRoutes(app, { x, bluesky, ipfs }, netClock);
  await app.listen({ host: "127.0.0.1", port: 0 });
  const url = `http://127.0.0.1:${(app.server.address() as AddressInfo).port}`;
  const db = await openDatabase(":memory:");
  const logLines: string[] = [];
  const log = strictLog(logLines);
  const heard = { arrived: [] as Post[], updated: [] as Post[], deleted: [] as string[], states: [] as string[] };
  let wired: Awaited<ReturnType<typeof wirePosts>>;
  let stop = () => {};
  onTestFinished(async () => {
    stop();
    for (const client of app.websocketServer.clients) client.terminate();
    await app.close();
  });

  const rig = {
    ...heard,
    clock,
    netClock,
    url,
    x,
    bluesky,
    overrides,
    logLines,
    sockets: app.websocketServer.clients,
    get parts() {
      return wired.parts;
    },
    /** Starts the sources, or starts them again on the same database. */
    async start(changed: Record<string, string | undefined> = {}) {
      stop();
      const usual = { WATCHED_ACCOUNTS: undefined, BELIEVE_HANDLE: "off", X_LOOKUP_WORD: "post" };
      const env = { ...settingsFor(url), ...usual, ...settings, ...changed };
      const imageLinks = new ImageLinks(Buffer.alloc(32));
      wired = await wirePosts({ env, db, clock, log, imageLinks, smartFollowers: { of: () => null } });
      const { posts } = wired.parts;
      posts.arrived.listen((post) => heard.arrived.push(post));
      posts.updated.listen((post) => heard.updated.push(post));
      posts.deleted.listen((ids) => heard.deleted.push(...ids));
      posts.sourceChanged.listen(({ name, state }) => heard.states.push(`${name} ${state}`));
      stop = together(...wired.running.map((part) => part.start()));
      return rig;
    },
    stop: () => stop(),
    acceptAnyToken: () => void (anyToken = true),
    callsTo: (route: string) => calls.filter((call) => call.route === route),
    askX: async (path: string, body?: object) =>
      (await callJson(url + path, body ? "POST" : "GET", body, { authorization: `Bearer ${X_BEARER_TOKEN}` })).body,
    status: (name: SourceName) => wired.parts.posts.sources().find((source) => source.name === name)!,
    until: (name: SourceName, state: string) => eventually(() => rig.status(name).state).toBe(state),
    watch: (network: Network, ...handles: string[]) =>
      wired.parts.watching.list.add(handles.map((handle) => ({ network, handle }))),
    unwatch: (network: Network, ...handles: string[]) =>
      wired.parts.watching.list.remove(handles.map((handle) => ({ network, handle }))),
    accounts: () => wired.parts.watching.accounts(),
    post: (draft: PostDraft) => x.publish(draft, clock.now()),
    texts: () => wired.parts.posts.recent().map(({ text }) => text),
    /** Every break so far, with the wait that followed it. */
    breaks: () => logLines.map((line) => JSON.parse(line)).filter(({ delayMs }) => delayMs !== undefined),
    /** Waits for the nth break, and lets its wait pass. */
    async sitOut(count: number) {
      await eventually(() => rig.breaks().length).toBe(count);
      const last = rig.breaks().at(-1);
      await clock.advance(last.delayMs);
      return last;
    },
    /** Gives the test the streams that open on a route, after refusing with each of `refusals` in turn. */
    takeStreams(route: string, refusals: [status: number, body?: object, headers?: object][] = []) {
      const streams: ServerResponse[] = [];
      overrides.set(route, (_, reply) => {
        const [status, body = {}, headers = {}] = refusals.shift() ?? [];
        if (status) return void reply.code(status).headers(headers).send(body);
        streams.push(reply.hijack().raw.writeHead(200));
        reply.raw.flushHeaders();
      });
      return async (count: number) => (await eventually(() => streams.length).toBe(count), streams.at(-1)!);
    },
    /** Makes X know every handle of the form user12, whose id is 1000000000000000012. */
    knowNumberedUsers() {
      overrides.set("GET /2/users/by", ({ query }) => ({
        data: query.usernames.split(",").map((username: string) => ({ id: idOf(username), name: username, username })),
      }));
    },
  };
  return rig;
}

export const numberedUsers = (count: number, from = 0) => Array.from({ length: count }, (_, at) => `user${from + at}`);
export const idOf = (handle: string) => `1${handle.replace("user", "").padStart(18, "0")}`;
