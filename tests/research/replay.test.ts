import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { comparisonSchema, replaySchema, scoresSchema } from "../../protocol/research/replay";
import { doJob } from "../../server/research/replay/job";
import { RuleRun } from "../../server/research/replay/rule-run";
import { tempFolder } from "../support/temp-folder";
import { makeRecording, type Move, PUMP, START, termsOf } from "./made-recordings";

const HOUR_MS = 3_600_000;
const LINE = "when @ada ticker dev<5 buy 0.5 sl 20 tp 30 max 100";
const path = (...sols: Move["sol"][]): Move[] => sols.map((sol, at) => ({ afterMs: at ? 2_000 : 0, coin: 0, sol }));
const RUN = path(10, 10, 25, 25, 25);
const RUG = path(10, 10, 0.01, 0.01, 0.01);

function folderOf(recordings: ReturnType<typeof makeRecording>[]) {
  const { path: folder, remove } = tempFolder();
  onTestFinished(remove);
  for (const { name, lines } of recordings) writeFileSync(join(folder, name), gzipSync(lines));
  const ask = (task: object, line: string) => {
    const { rule, terms } = termsOf(line);
    const replayed = { rule, unknownHandles: [] };
    return doJob(
      { folder, terms, rule, replayed, source: replayed, description: "", simulated: true, ...task },
      () => {},
    );
  };
  return {
    folder,
    replay: (line = LINE) => replaySchema.parse(ask({ type: "replay" }, line)),
    compare: () => comparisonSchema.parse(ask({ type: "compare" }, LINE)),
    scores: () => scoresSchema.parse(ask({ type: "scores" }, LINE)),
  };
}
const hourly = (paths: Move[][], handle = "ada", from = START) =>
  paths.map((moves, at) => makeRecording(moves, { at: from + at * HOUR_MS, handle }));

/** The coin that the rule chose or skipped, and each fill, with their times since the post. */
function decisionsOn(recording: object, line: string) {
  const { rule, terms } = termsOf(line);
  const decisions: { atMs: number }[] = [];
  const run = new RuleRun(rule, terms, {
    guard: (_, step) => step(),
    onSkip: () => {},
    onEntry({ decidedMs, tape }, { account, ending }) {
      const fills = account.fills.map((fill) => ({ ...fill, atMs: Date.parse(fill.at) - START }));
      decisions.push({ atMs: decidedMs, mint: tape.mint }, ...fills.slice(0, ending === "open" ? -1 : undefined));
    },
  });
  run.take(recording);
  run.playUntil(Infinity);
  return decisions;
}

test("cutting off or altering a recording after any moment changes no decision before it", () => {
  const move = fc.record({
    afterMs: fc.integer({ min: 1, max: 1_500 }),
    coin: fc.integer({ min: 0, max: 2 }),
    sol: fc.oneof(
      { weight: 12, arbitrary: fc.integer({ min: 8, max: 20 }) },
      { weight: 1, arbitrary: fc.constant("gap") },
    ),
    dev: fc.constantFrom(1, 1, 9, null),
  });
  const moves = fc.array(move, { minLength: 10, maxLength: 40 });
  const lines = fc.constantFrom(
    LINE,
    "when @ada coin mc>9k age>1s buy 1 trail 10 tp 15:50",
    "when @ada coin buy 1 sl 8k",
  );
  let compared = 0;
  fc.assert(
    fc.property(moves, moves, moves, lines, (past, future, otherFuture, line) => {
      const momentMs = past.reduce((sum, { afterMs }) => sum + afterMs, 0);
      const whole = makeRecording([...past, ...future]);
      const cut = { ...whole, entries: () => whole.entries().filter(([atMs]) => atMs <= momentMs) };
      const before = (recording: object) => decisionsOn(recording, line).filter(({ atMs }) => atMs < momentMs);
      const alive = { ...cut, entries: () => [...cut.entries(), [momentMs, "alive"]] };
      expect(before(alive)).toEqual(before(whole));
      expect(before(makeRecording([...past, ...otherFuture]))).toEqual(before(whole));
      compared += before(whole).length;
    }),
    { seed: 18, numRuns: 150 },
  );
  expect(compared).toBeGreaterThan(200);
});

test("the coin is the one that led then, and not the later winner", () => {
  const moves = [
    { afterMs: 0, coin: 0, sol: 10 },
    { afterMs: 300, coin: 1, sol: 5 },
    ...[80, 0.01].map((sol, at) => ({ afterMs: 2_000, coin: 1 - at, sol })),
  ];
  const [trade] = folderOf([makeRecording(moves)]).replay().trades;
  expect(trade).toMatchObject({ mint: `coin 0 of ${START}`, ending: "sl" });
  expect(Number(trade!.realisedLamports)).toBeLessThan(-200_000_000);
});

test("rugs count, and a trade that meets a gap or outlives its recording says so", () => {
  const { trades, results, skipped, failedBuysLamports } = folderOf(
    hourly([
      RUN,
      RUG,
      path(10, 10, "gap", 25, 25),
      path(10, 10, 11),
      path("gap"),
      [...path(10), { afterMs: 500, coin: 0, sol: 30 }],
    ]),
  ).replay();
  expect(trades.map(({ ending, metGap }) => [ending, metGap])).toEqual([
    ["tp", false],
    ["sl", false],
    ["tp", true],
    ["open", false],
  ]);
  expect(results).toMatchObject({
    count: 4,
    totalLamports: String(trades.reduce((sum, { realisedLamports }) => sum + BigInt(realisedLamports), 0n)),
  });
  expect(skipped.map(({ reason }) => reason)).toEqual([
    "The buy failed. The price moved past your slippage limit.",
    "No price of the coin was recorded at that moment.",
  ]);
  expect(failedBuysLamports).toBe("105000");
});

test("a holding that cannot be sold when its recording ends is worth nothing", () => {
  const dust = "when @ada coin buy 0.000004";
  expect(folderOf(hourly([RUG])).replay(dust).trades).toMatchObject([
    { ending: "unsellable", realisedLamports: "-109000" },
  ]);
});

test("a coin whose pool is emptied is not sold at the price from before", () => {
  const { trades } = folderOf(hourly([path(10, 10, 11, "migrating"), path(10, 10, 11, "unsupported")])).replay();
  expect(trades).toMatchObject(Array(2).fill({ ending: "unsellable", realisedLamports: "-500105000" }));
});

test("a coin that proves dangerous once its mint is read is not bought", () => {
  const danger = "The coin's issuer can freeze holdings.";
  const recording = makeRecording(RUN, { venue: { ...PUMP, danger } });
  expect(folderOf([recording]).replay()).toMatchObject({ trades: [], skipped: [{ reason: danger }] });
});

test("a rule's max holds for each span of its time", () => {
  const { trades, skipped } = folderOf(hourly(Array(6).fill(RUN))).replay("when @ada coin buy 0.5 tp 30 max 2 for 3h");
  expect(trades.map(({ postedAt }) => new Date(postedAt).getUTCHours())).toEqual([0, 1, 3, 4]);
  expect(skipped.map(({ reason }) => reason)).toEqual(Array(2).fill("The rule has reached its max of 2."));
});

test("an author has a score from ten trades on", () => {
  const recordings = [
    ...hourly([...Array(7).fill(RUN), ...Array(3).fill(RUG)]),
    ...hourly(Array(9).fill(RUN), "bob", START + 1),
  ];
  const [ada, bob] = folderOf(recordings).scores().authors;
  expect(ada).toMatchObject({ entry: "x:ada#ada", posts: 10, traded: 10, score: { count: 10, wins: 7 } });
  expect(bob).toMatchObject({ entry: "x:bob#bob", traded: 9, score: null });
});

test("the grid's best cell is chosen without the later third, and is shown with it", () => {
  const spike = path(10, 10, 22, 22, 0.01, 0.01);
  const [lucky, unlucky] = [path(10, 10, 22, 22, 70, 70), RUG].map((later) =>
    folderOf(hourly([...Array(8).fill(spike), ...Array(4).fill(later)])).compare(),
  );
  expect(lucky).toMatchObject({ entries: 12, earlierEntries: 8, cells: unlucky!.cells });
  expect([lucky!.best, unlucky!.best]).toMatchObject(
    [4, 0].map((wins) => ({ takeProfit: 25, later: { count: 4, wins } })),
  );
  expect(lucky!.delays.map(({ delayMs, failed }) => [delayMs, failed > 0])).toEqual([
    [500, false],
    [2_000, false],
    [5_000, true],
    [15_000, true],
  ]);
  expect(folderOf(hourly(Array(9).fill(spike))).compare().best).toBeNull();
});

test("a damaged recording is counted and left out, and one that a crash cut short is read as far as it goes", () => {
  const recordings = hourly(Array(5).fill(RUN));
  const { folder, replay } = folderOf(recordings);
  const write = (at: number, bytes: Buffer | string) => writeFileSync(join(folder, recordings[at]!.name), bytes);
  const flipped = gzipSync(recordings[0]!.lines);
  flipped[200]! ^= 1;
  write(0, flipped);
  write(1, "");
  write(2, gzipSync(recordings[2]!.lines.replace('"pump"', '"unheard of"')));
  write(
    3,
    Buffer.concat([gzipSync(recordings[3]!.lines), gzipSync('[[99000,"gap",0],[99500,"alive"]]\n').subarray(0, 25)]),
  );
  expect(replay()).toMatchObject({ damaged: 3, trades: [{ ending: "tp" }, { ending: "tp" }] });
});
