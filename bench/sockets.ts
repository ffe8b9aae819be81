import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import pLimit from "p-limit";
import { WebSocket } from "ws";
import { readConfig } from "../cli/config";
import { startServer } from "../cli/wiring/server";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { MOST_BACKLOG_BYTES } from "../server/api/limits";
import { createLog } from "../server/base/log";
import { inChunks } from "../server/base/queues";
import { startNats, startPostgres } from "../tests/cluster/support/servers";
import { callJson } from "../tests/support/api-client";
import { startCommand } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";
import { percentile, type Result, spread, whole } from "./result";

const SOCKETS = 1_000;
const POSTS = 400;
const WARM_UP = 30;
const MOST_RATIO = 1.5;
const NEW_POST = Buffer.from('{"type":"new_post"');

/** Sockets in this process, which note when a post has reached the last of them. */
async function openSockets(urls: string[]) {
  const sockets: WebSocket[] = [];
  let missing = 0;
  let done: (frame: Buffer) => void = () => {};
  for (const some of inChunks(urls, 50)) {
    const opening = some.map((url) => new WebSocket(url));
    for (const socket of opening)
      socket.on("message", (frame: Buffer) => {
        if (NEW_POST.compare(frame, 0, Math.min(frame.length, NEW_POST.length)) === 0 && --missing === 0) done(frame);
      });
    await Promise.all(opening.map((socket) => once(socket, "open")));
    sockets.push(...opening);
  }
  function deliver(post: () => void) {
    return new Promise<Buffer>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`${missing} sockets did not get a post`)), 20_000);
      [missing, done] = [sockets.length, (frame) => (clearTimeout(timer), resolve(frame))];
      post();
    });
  }
  async function time(count: number, post: () => void) {
    const times: number[] = [];
    for (let at = -WARM_UP; at < count; at++) {
      // Uneven, so that posts meet whatever the server does each second.
      await pause(10 + (((at + WARM_UP) * 7) % 23));
      const start = performance.now();
      await deliver(post);
      if (at >= 0) times.push(performance.now() - start);
    }
    return times;
  }
  return { sockets, deliver, time, close: () => sockets.forEach((socket) => socket.terminate()) };
}

async function timeBare(count: number, frame: string) {
  const child = fork(new URL("bare-broadcast.js", import.meta.url));
  const [port] = await once(child, "message");
  const crowd = await openSockets(Array(SOCKETS).fill(`ws://127.0.0.1:${port}`));
  const times = await crowd.time(count, () => child.send(frame));
  crowd.close();
  child.disconnect();
  return times;
}

/** A user and a session for each socket. */
async function makeUsers(env: Record<string, string>) {
  const { engine, close } = await startServer(readConfig({ ...env, PORT: "0" }, "live"), createLog("silent"));
  const tokens = await pLimit(8).map(Array(SOCKETS).keys(), async (at) => {
    const { id } = await engine.users.admit(`bench:${at}`, { username: `user${at}`, photoUrl: null });
    return (await engine.sessions.begin(id)).accessToken;
  });
  await close();
  return tokens;
}

const residentMb = (pid: number) =>
  process.platform === "linux"
    ? whole(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1_024)
    : "?";

export async function run(): Promise<Result[]> {
  const cleanUps: (() => unknown)[] = [];
  try {
    const folder = tempFolder();
    const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
    cleanUps.push(folder.remove, () => net.close());
    const postgres = await startPostgres({ fsync: false });
    cleanUps.push(postgres.remove);
    const nats = await startNats();
    cleanUps.push(nats.remove);
    const MASTER_KEY = randomBytes(32).toString("base64");
    const env = { ...net.env, DATA_DIR: folder.path, MASTER_KEY, DATABASE_URL: postgres.url };
    const tokens = await makeUsers(env);
    const [engine, api] = await Promise.all([
      startCommand(["--live", "--role", "engine"], { ...env, NATS_URL: nats.urlFor("engine") }, /is active/),
      startCommand(["--live", "--role", "api"], { PORT: "0", NATS_URL: nats.urlFor("api") }, /Open (\S+)\n/),
    ]);
    cleanUps.push(engine.stop, api.stop);
    while ((await callJson(`${api.match[1]}/api/health`)).body.posts !== "connected") await pause(100);
    const urls = tokens.map((token) => `${api.match[1]!.replace("http", "ws")}/api/socket?token=${token}`);
    let serial = 0;
    const post = (length = 200, filler = "word ") =>
      void net.world.drills.post({ text: `Post ${++serial} `.padEnd(length, filler) });

    // The baseline runs before and after, when no socket of ours is open to get in its way.
    const witness = await openSockets(urls.slice(0, 1));
    // The source passes posts on only once the engine has told it whom to watch.
    const trying = setInterval(post, 500);
    const frame = String(await witness.deliver(post).finally(() => clearInterval(trying)));
    const bare = await timeBare(POSTS / 2, frame);
    const crowd = await openSockets(urls);
    const ours = await crowd.time(POSTS, post);
    const memory = residentMb(api.child.pid!);
    crowd.close();
    bare.push(...(await timeBare(POSTS / 2, frame)));
    const ratio = percentile(ours, 0.99) / percentile(bare, 0.99);

    const [slow] = (await openSockets(urls.slice(1, 2))).sockets;
    slow!.pause();
    const dropped = () => /"backlogBytes":(\d+)/.exec(api.output());
    let sentBytes = 0;
    while (!dropped() && sentBytes < 10 * MOST_BACKLOG_BYTES)
      sentBytes += (await witness.deliver(() => post(4_000, "…"))).length;
    slow!.resume();
    const closed = await Promise.race([once(slow!, "close"), pause(5_000)]);
    const backlog = Number(dropped()?.[1] ?? Infinity);
    witness.close();

    return [
      {
        name: `A post of ${whole(frame.length)} bytes reaches the last of ${whole(SOCKETS)} users' sockets on one API process`,
        measured: `${spread(ours, 99)} from the source, through the engine and NATS: ${ratio.toFixed(2)} times the baseline's p99. The process holds ${memory} MB`,
        baseline: `${spread(bare, 99)} for a bare ws broadcast of the same frame`,
        target: { id: "sockets.p99", figure: ratio, atMost: MOST_RATIO, unit: "×" },
      },
      {
        name: "A client that stops reading is dropped, while another gets every post",
        measured: `${closed ? "dropped" : "not dropped"} with a backlog of ${whole(backlog)} bytes, after ${whole(sentBytes)} were sent`,
        target: { id: "sockets.backlog", figure: backlog, atMost: MOST_BACKLOG_BYTES, unit: "bytes" },
        voidBecause: !closed && "the client was not dropped",
      },
    ];
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
