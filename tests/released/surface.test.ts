import { expect, test } from "vitest";
import { z } from "zod";
import { settingNames } from "../../cli/settings/all-settings";
import { drillSchemas } from "../../practice/drills";
import { type ErrorCode, Refusal } from "../../protocol/base/errors";
import * as socket from "../../protocol/socket";
import { builtInCommands } from "../../src/panes/commands";
import { runCommand } from "../support/command";
import { startStack } from "../support/stack";
import { breaks, type Direction, type Schema } from "./breaks";
import { readJsonFixture } from "./fixtures";
import { readSurface, surfaceBreaks } from "./surface";

const { surface: released, statusByCode } = readJsonFixture("surface.json");

test("every route, field, socket message, drill, command, flag and setting of the release is still there", async () => {
  const { url, net } = await startStack();
  const today = await readSurface({
    url,
    netUrl: net.url,
    help: runCommand(["--help"]).stdout,
    loadCommand: (name) => import(`../../cli/commands/${name}.ts`),
    socket,
    drillSchemas,
    settingNames: settingNames(),
    terminalCommands: builtInCommands,
  });
  expect(surfaceBreaks(released, today)).toEqual([]);

  // The recording holds each kind of thing, and a loss of it would be seen.
  expect(surfaceBreaks(released, { request: {}, reply: {}, names: [] })).toEqual(
    expect.arrayContaining(
      [
        "POST /api/orders body",
        "GET /api/positions 200",
        "GET /api/positions with apiKey",
        "socket trade",
        "socket order_update",
        "/drill/jupiter/move",
        "mintwire inspect tx",
        "mintwire backup --practice",
        "mintwire serve --role VALUE",
        "setting TREASURY_ADDRESS",
      ].map((name) => `${name} is gone`),
    ),
  );
});

test("every error code of the release keeps its HTTP status", () => {
  const today = Object.keys(statusByCode).map((code) => [code, new Refusal(code as ErrorCode, "").status]);
  expect(Object.fromEntries(today)).toEqual({ "auth.required": 401, ...statusByCode });
});

const fields = { id: z.string().max(9), side: z.enum(["buy", "sell"]), size: z.number().default(1) };
const withoutSize = { id: fields.id, side: fields.side };

test.each<[Direction, z.ZodRawShape, string[]]>([
  ["reply", { ...fields, side: z.enum(["buy", "sell", "swap"]), size: z.int(), added: z.string() }, []],
  ["reply", withoutSize, ["[].size is gone"]],
  ["reply", { ...fields, size: z.string() }, ["[].size may now be string"]],
  ["reply", { ...fields, id: z.string().nullable() }, ["[].id may now be null"]],
  ["reply", { ...fields, id: z.string().optional() }, ["[].id may now be left out"]],
  ["reply", { ...fields, side: z.enum(["buy", "sale"]) }, ['[].side can no longer be "sell"']],
  ["request", { ...fields, id: z.string().nullish(), side: z.string(), added: z.string().optional() }, []],
  ["request", withoutSize, ["[].size is gone"]],
  ["request", { ...fields, added: z.string() }, ["[].added is now required"]],
  ["request", { ...fields, side: z.literal("buy") }, ['[].side can no longer be "sell"']],
  ["request", { ...fields, size: z.int().default(1) }, ["[].size can no longer be number"]],
  ["request", { ...fields, size: z.number().default(2) }, ["[].size has a new default"]],
  [
    "request",
    { ...fields, id: z.string().max(8).regex(/a/) },
    ["[].id has a new maxLength", "[].id has a new pattern"],
  ],
])("the comparison of a changed %s, case %#", (direction, changed, expected) => {
  const io = direction === "request" ? "input" : "output";
  const listOf = (shape: z.ZodRawShape) => z.toJSONSchema(z.array(z.object(shape)), { io }) as Schema;
  expect(breaks(listOf(fields), listOf(changed), direction, "")).toEqual(expected);
});
