import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import type { Clock } from "../../protocol/base/clock";

export const TOKEN = "test-token";
const WINDOW_MS = 15 * 60_000;

export interface Person {
  follows: string[];
  /** What its profile says, where that is not the list's length. */
  counted?: number;
  followers?: number;
  hidden?: "protected" | "suspended";
}

type Reply = [status: number, body: unknown];
/** `lose` charges for an answer and then breaks the connection. `hold` charges and answers when released. */
type Fault = Reply | "lose" | "hold";

export const authors = (count: number, first = 1) => Array.from({ length: count }, (_, at) => String(first + at));

/** X's user lookup and following lists, with its paging, rate limit and billing: a cent an entry, once in a UTC day. */
export async function startXUsers(people: Record<string, Person>, clock: Clock, { callsPerWindow = 300 } = {}) {
  const idOf = (handle: string) => String(9e9 + Object.keys(people).indexOf(handle));
  const billed = new Set<string>();
  const bill = (entry: string) => billed.add(`${Math.floor(clock.now() / 86_400_000)} ${entry}`);
  const x = {
    url: "",
    calls: [] as string[],
    /** Each is used for one call, in order. Undefined lets a call through. */
    faults: [] as (Fault | undefined)[],
    overLimit: 0,
    release: undefined as (() => void) | undefined,
    billedCents: () => billed.size,
  };
  let window = { endsAt: 0, calls: 0 };

  function lookUp(names: string[]): Reply {
    if (names.length > 100 || names.some((name) => !/^\w{1,15}$/.test(name)))
      return [400, { errors: [{ message: "The `usernames` query parameter is not valid" }], title: "Invalid Request" }];
    const reply: { data?: object[]; errors?: object[] } = {};
    for (const value of names) {
      const username = Object.keys(people).find((handle) => handle.toLowerCase() === value.toLowerCase()) ?? "";
      const person = people[username];
      if (!person) (reply.errors ??= []).push({ value, title: "Not Found Error", detail: "Could not find user" });
      else if (person.hidden === "suspended")
        (reply.errors ??= []).push({ value, title: "Forbidden", detail: `User has been suspended: [${value}].` });
      else {
        bill(username);
        const counts = {
          followers_count: person.followers ?? 1,
          following_count: person.counted ?? person.follows.length,
        };
        const profile = { id: idOf(username), name: `${username} name`, username, description: "Cats &amp; coins" };
        (reply.data ??= []).push({ ...profile, protected: person.hidden === "protected", public_metrics: counts });
      }
    }
    return [200, reply];
  }

  function following(id: string, query: URLSearchParams): Reply {
    const { follows, hidden } = people[Object.keys(people).find((handle) => idOf(handle) === id)!]!;
    if (hidden) return [200, { errors: [{ title: "Authorization Error", detail: "Sorry, you are not authorized" }] }];
    const [size, start] = [
      Number(query.get("max_results") ?? 100),
      Number(query.get("pagination_token")?.slice(1) ?? 0),
    ];
    if (!(size >= 1 && size <= 1_000)) return [400, { title: "Invalid Request" }];
    const page = follows.slice(start, start + size);
    for (const entry of page) bill(`${id} ${entry}`);
    const meta = {
      result_count: page.length,
      next_token: start + size < follows.length ? `T${start + size}` : undefined,
    };
    const data = page.map((entry) => ({ id: entry, name: "Someone", username: `u${entry}` }));
    return [200, { data: data.length > 0 ? data : undefined, meta }];
  }

  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://x");
    const send = ([status, body]: Reply) => void response.writeHead(status).end(JSON.stringify(body));
    x.calls.push(request.url!);
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return send([401, { title: "Unauthorized" }]);
    const id = /^\/2\/users\/(\d+)\/following$/.exec(pathname)?.[1];
    if (id) {
      if (clock.now() >= window.endsAt) window = { endsAt: clock.now() + WINDOW_MS, calls: 0 };
      response.setHeader("x-rate-limit-reset", Math.ceil(window.endsAt / 1_000));
      response.setHeader("x-rate-limit-remaining", Math.max(0, callsPerWindow - ++window.calls));
      if (window.calls > callsPerWindow) return (x.overLimit++, send([429, { title: "Too Many Requests" }]));
    }
    const fault = x.faults.shift();
    if (Array.isArray(fault)) return send(fault);
    const reply = id ? following(id, searchParams) : lookUp(searchParams.get("usernames")!.split(","));
    if (fault === "lose") request.socket.destroy();
    else if (fault === "hold") x.release = () => send(reply);
    else send(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  x.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return x;
}
