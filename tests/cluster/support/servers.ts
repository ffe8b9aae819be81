import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { tempFolder } from "../../support/temp-folder";
import type { Certificate } from "./certificates";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const PASSWORD = "only-for-this-test";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Debian keeps these programs off the path. */
export function searchPath() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort((a, b) => +b - +a) : [];
  return [...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")), process.env.PATH, "/usr/sbin"].join(":");
}

/** A server that can be stopped, and started again on the same port and data. */
async function supervise(program: string, args: string[], options: object, ready: RegExp, remove: () => void) {
  let [child, exited]: [ChildProcess?, Promise<unknown>?] = [];
  const server = {
    start: () =>
      new Promise<void>((resolve, reject) => {
        let output = "";
        child = spawn(program, args, { env: { PATH: searchPath() }, stdio: ["ignore", "ignore", "pipe"], ...options });
        child.stderr!.on("data", (chunk) => ready.test((output = output.slice(-2_000) + chunk)) && resolve());
        exited = once(child, "close").then(
          () => reject(new Error(`${program} ended early:\n${output}`)),
          () => reject(new Error(`${program} is not installed. On Debian: apt-get install postgresql nats-server`)),
        );
      }),
    async stop(signal: NodeJS.Signals = "SIGINT") {
      child?.kill(signal);
      await exited;
    },
    async remove() {
      await server.stop();
      remove();
    },
  };
  await server.start();
  return server;
}

/** PostgreSQL refuses to run as root. */
function postgresUser() {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "postgres"]));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

function writeCertificate(folder: string, certificate: Certificate, owner?: { uid: number; gid: number }) {
  for (const [file, text] of Object.entries({ "server.crt": certificate.cert, "server.key": certificate.key })) {
    writeFileSync(join(folder, file), text, { mode: 0o600 });
    if (owner) chownSync(join(folder, file), owner.uid, owner.gid);
  }
}

/** Given a certificate, it takes only TLS, as hosted ones do. */
export async function startPostgres({ fsync = true, tls }: { fsync?: boolean; tls?: Certificate } = {}) {
  const [folder, port, user] = [tempFolder(), await freePort(), postgresUser()];
  const [data, passwordFile] = [join(folder.path, "data"), join(folder.path, "password")];
  writeFileSync(passwordFile, PASSWORD, { mode: 0o644 });
  if (user) chownSync(folder.path, user.uid, user.gid);
  const options = { ...user, cwd: folder.path };
  const init = ["-D", data, "-U", "mintwire", "-A", "md5", "--pwfile", passwordFile, "-E", "UTF8", "--no-sync"];
  execFileSync("initdb", init, { ...options, env: { PATH: searchPath() } });
  const args = ["-D", data, "-h", "127.0.0.1", "-p", String(port), "-k", "", "-c", `fsync=${fsync}`];
  args.push("-c", `full_page_writes=${fsync}`);
  if (tls) {
    writeCertificate(data, tls, user);
    writeFileSync(join(data, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 md5\n");
    args.push("-c", "ssl=on");
  }
  const server = await supervise("postgres", args, options, /ready to accept connections/, folder.remove);
  return { ...server, url: `postgres://mintwire:${PASSWORD}@127.0.0.1:${port}/postgres` };
}

/** With the two users and the permissions that docs/running/scaling.md gives. */
export async function startNats({ open = false, maxPayload = "1MB", tls = undefined as Certificate | undefined } = {}) {
  const [folder, port] = [tempFolder(), await freePort()];
  const file = join(folder.path, "nats.conf");
  const authorization = `authorization { users: [
    { user: engine, password: ${PASSWORD}, permissions: { publish: "mintwire.>", subscribe: "mintwire.>" } }
    { user: api, password: ${PASSWORD}, permissions: { publish: "mintwire.engine.*", subscribe: "mintwire.api.*" } }
  ] }`;
  writeFileSync(file, `listen: "127.0.0.1:${port}"\nmax_payload: ${maxPayload}\n${open ? "" : authorization}\n`);
  const args = ["-c", file];
  if (tls) {
    writeCertificate(folder.path, tls);
    args.push("--tls", "--tlscert", "server.crt", "--tlskey", "server.key");
  }
  const server = await supervise("nats-server", args, { cwd: folder.path }, /Server is ready/, folder.remove);
  return { ...server, urlFor: (user: "api" | "engine") => `nats://${user}:${PASSWORD}@127.0.0.1:${port}` };
}
