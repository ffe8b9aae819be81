#!/usr/bin/env node
import { version } from "../package.json";
import { COMMAND } from "../server/base/command-name";
import { inOneLine } from "./settings/complaints";

const HELP = `Mintwire: a keyboard-driven terminal for newly launched Solana tokens.

  mintwire [--seed N] [--quiet]     Practise on a simulated market.
  mintwire --live                   Trade real money. Needs SOLANA_RPC_URL.
  mintwire --live --role api|engine One part of a scaled-out server. Needs NATS_URL.
  mintwire practice-net --port N [--seed N] [--quiet] [--state FILE] [--traffic mainnet] [--provider PLAN]
                                    Run the simulated market alone.
  mintwire owner-link [--practice]  Print a one-time link that signs the owner in.
  mintwire doctor [--live]          Check the settings and each service, and say what to mend.
  mintwire backup [--practice]      Back up the database, whether or not the server is running.
  mintwire restore FILE [--practice]
                                    Put a backup in place, and keep the database that it replaces.
  mintwire copy-to-postgres         Copy the live SQLite data into DATABASE_URL, and verify it.
  mintwire replay "LINE" [--practice] [--every-post] [--json]
                                    Show what a rule on posts would have returned, over the recordings.
  mintwire inspect tx FILE          Print the launches, trades and migrations in a transaction.
  mintwire inspect posts FILE       Print the posts in a source's saved output.
  mintwire --help, --version

With --quiet, only drills move the market. Settings come from the environment or .env.`;

type Command = () => Promise<{ run(args: string[]): void | Promise<void> }>;

// Each is loaded only when it is used, which keeps start-up short.
const commands = new Map<string, Command>([
  ["practice-net", () => import("./commands/practice-net")],
  ["owner-link", () => import("./commands/owner-link")],
  ["doctor", () => import("./commands/doctor")],
  ["backup", () => import("./commands/backup")],
  ["restore", () => import("./commands/restore")],
  ["copy-to-postgres", () => import("./commands/copy-to-postgres")],
  ["replay", () => import("./commands/replay")],
  ["inspect", () => import("./commands/inspect")],
]);

async function main(args: string[]): Promise<void> {
  const [name = "-", ...rest] = args;
  const serves = name.startsWith("-");
  // Ignore output errors: `head` closes the pipe early, and a server whose disk is full must keep running its stops.
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => serves || process.exit(code === "EPIPE" ? 0 : 1));
  if (args.includes("--help") || args.includes("-h") || args[0] === "help") return console.log(HELP);
  if (args.includes("--version") || args.includes("-v")) return console.log(version);
  if (serves) return (await import("./commands/serve")).run(args);
  const load = commands.get(name);
  if (!load) throw new Error(`There is no command "${name}". Try ${COMMAND} --help.`);
  await (await load()).run(rest);
}

// A dependency announces that it has no native build each time it loads, and works just the same without.
const warn = console.warn.bind(console);
console.warn = (...parts: unknown[]) =>
  String(parts[0]).startsWith("bigint: Failed to load bindings") || warn(...parts);

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`mintwire: ${inOneLine(error)}`);
  process.exitCode = 1;
});
