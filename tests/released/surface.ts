import { z } from "zod";
import { callJson } from "../support/api-client";
import { breaks, type Direction, type Schema } from "./breaks";

/** What a program can be written against. */
export type Surface = Record<Direction, Record<string, Schema>> & { names: string[] };

/** One version of Mintwire: its running practice server and net, and what its modules export. */
interface Version {
  url: string;
  netUrl: string;
  help: string;
  loadCommand(name: string): Promise<{ run(args: string[]): unknown }>;
  socket: { clientMessageSchema: z.ZodType; serverMessageSchema: z.ZodType };
  drillSchemas: Record<string, z.ZodType>;
  settingNames: string[];
  /** A stored keymap names them by id. */
  terminalCommands: readonly { id: string }[];
}

const toSchema = (schema: z.ZodType, io: "input" | "output") =>
  z.toJSONSchema(schema, { io, unrepresentable: "any" }) as Schema;

async function addRoutes({ request, reply, names }: Surface, { url }: Version) {
  const { paths } = (await callJson(`${url}/api/openapi.json`)).body;
  const schemaOf = (message) => Object.values<{ schema: Schema }>(message?.content ?? {})[0]?.schema ?? {};
  for (const [path, operations] of Object.entries<object>(paths)) {
    for (const [method, { parameters = [], requestBody, responses, security }] of Object.entries(operations)) {
      const route = `${method.toUpperCase()} ${path}`;
      request[`${route} body`] = schemaOf(requestBody);
      request[`${route} parameters`] = {
        properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
        required: parameters.filter(({ required }) => required).map(({ name }) => name),
      };
      for (const [status, response] of Object.entries(responses)) reply[`${route} ${status}`] = schemaOf(response);
      const credentials = security.length > 0 ? security.flatMap(Object.keys) : ["no credentials"];
      names.push(...credentials.map((credential) => `${route} with ${credential}`));
    }
  }
}

function addSocket({ request, reply }: Surface, { socket }: Version) {
  for (const message of toSchema(socket.clientMessageSchema, "input").oneOf!)
    request[`socket ${message.properties!.method!.const}`] = message;
  for (const message of toSchema(socket.serverMessageSchema, "output").oneOf!)
    reply[`socket ${message.properties!.type!.const}`] = message;
}

async function addDrills({ request, names }: Surface, { netUrl, drillSchemas }: Version) {
  for (const [name, schema] of Object.entries(drillSchemas)) {
    for (const path of [`/drill/${name}`, `/drill/jupiter/${name}`])
      if ((await callJson(netUrl + path, "POST", {})).status === 400) request[path] = toSchema(schema, "input");
  }
  const settings = (await callJson(`${netUrl}/drill/env`)).body;
  names.push(...Object.keys(settings).map((name) => `/drill/env ${name}`));
}

/** Each flag is tried on each command, followed by an unknown one so that the command stops before it does anything. */
async function addCommands({ names }: Surface, { help, loadCommand }: Version) {
  const usages = [...help.matchAll(/^ {2}mintwire ([a-z][a-z-]*)( [a-z]+)?/gm)];
  names.push(...usages.map(([usage]) => usage.trim()));
  for (const name of new Set(["serve", ...usages.map(([, command]) => command!)])) {
    const { run } = await loadCommand(name);
    for (const flag of new Set(help.match(/--[a-z-]+/g))) {
      const complaint = await Promise.resolve([flag, "--unknown"]).then(run).then(String, String);
      if (complaint.includes("Unknown option '--unknown'")) names.push(`mintwire ${name} ${flag}`);
      if (complaint.includes(`Option '${flag}' argument`)) names.push(`mintwire ${name} ${flag} VALUE`);
    }
  }
}

export async function readSurface(version: Version): Promise<Surface> {
  const names = [
    ...version.settingNames.map((name) => `setting ${name}`),
    ...version.terminalCommands.map(({ id }) => `terminal command ${id}`),
  ];
  const surface = { request: {}, reply: {}, names };
  for (const add of [addRoutes, addSocket, addDrills, addCommands]) await add(surface, version);
  return surface;
}

export function surfaceBreaks(old: Surface, now: Surface): string[] {
  const gone = old.names.filter((name) => !now.names.includes(name)).map((name) => `${name} is gone`);
  const changed = (["request", "reply"] as const).flatMap((direction) =>
    Object.entries(old[direction]).flatMap(([name, schema]) => {
      const kept = now[direction][name];
      return kept ? breaks(schema, kept, direction, name) : [`${name} is gone`];
    }),
  );
  return [...gone, ...changed];
}
