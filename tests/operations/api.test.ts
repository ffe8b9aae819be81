import { expect, test } from "vitest";
import { buildApp } from "../../server/api/app";
import { callJson, enterPractice } from "../support/api-client";
import { startStack } from "../support/stack";

const METRICS_TOKEN = "a-token-for-the-scraper";

test("metrics need their own token even from this machine, and count what happened", async () => {
  const { url, drills } = await startStack({ env: { METRICS_TOKEN } });
  const client = await enterPractice(url);
  const { mint } = drills.launch({ symbol: "COUNT" });
  const socket = await client.socket();
  await socket.trade({ side: "buy", tokenAddress: mint });
  const { body: paper } = await client.call("POST", "/wallets", { walletName: "Paper", paper: true });
  expect(await socket.trade({ side: "buy", tokenAddress: mint, walletId: paper.id })).toMatchObject({
    status: "filled",
  });
  await client.get(`/coins/${mint}`);
  const scrape = (token: string) => fetch(`${url}/api/metrics`, { headers: { authorization: `Bearer ${token}` } });
  for (const token of ["", client.token, `${METRICS_TOKEN}x`]) expect((await scrape(token)).status).toBe(401);

  const text = await (await scrape(METRICS_TOKEN)).text();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'mintwire_orders_total{action="buy",origin="manual",status="filled"} 1',
      "mintwire_order_sign_seconds_count 1",
      'mintwire_http_request_seconds_count{method="GET",route="/api/coins/:mint",status="200"} 1',
      'mintwire_service_up{service="node"} 1',
      "mintwire_sockets 1",
      expect.stringMatching(/^mintwire_disk_free_bytes [1-9]/),
      expect.stringMatching(/^nodejs_eventloop_lag_p99_seconds /),
    ]),
  );
  expect(text).not.toContain(mint);
});

test("OpenAPI describes every route with its credential, body and reply", async () => {
  const { url, engine } = await startStack();
  expect((await callJson(`${url}/api/metrics`)).status).toBe(404);
  const served: string[] = [];
  const app = await buildApp(engine, {
    ownNames: [],
    onRoute: ({ method, url }) =>
      served.push(...[method].flat().map((name) => `${name} ${url.replace(/:(\w+)/g, "{$1}")}`)),
  });
  await app.ready();
  await app.close();

  const { paths, components } = (await callJson(`${url}/api/openapi.json`)).body;
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, rest]) => ({ ...rest, path, method: method.toUpperCase() })),
  );
  const nameOf = ({ method, path }) => `${method} ${path}`;
  expect(operations.map(nameOf).sort()).toEqual(served.filter((name) => !name.startsWith("HEAD")).sort());
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  const withNoReply = operations.filter(({ responses }) =>
    Object.keys(responses).every((status) => status === "default"),
  );
  expect(withNoReply.map(nameOf)).toEqual([]);

  for (const operation of operations) {
    const schemes = operation.security.flatMap(Object.keys);
    expect(Object.keys(components.securitySchemes)).toEqual(expect.arrayContaining(schemes));
    const response = await fetch(url + operation.path.replace(/\{\w+\}/g, "x"), { method: operation.method });
    const asksForSignIn = (await response.text()).includes('"auth.required"');
    if (asksForSignIn || schemes.includes("accessToken"))
      expect([nameOf(operation), asksForSignIn, schemes.length > 0]).toEqual([nameOf(operation), true, true]);
  }

  const { security, requestBody, responses } = paths["/api/orders"].post;
  expect(security).toEqual([{ accessToken: [] }, { apiKey: [] }]);
  expect(paths["/api/wallets"].post.security).toEqual([{ accessToken: [] }]);
  expect(JSON.stringify(requestBody)).toMatch(/"tradeId".*"tokenAddress"/);
  expect(responses[200].content["application/json"].schema.properties.status.enum).toContain("filled");
  expect(responses.default.content["application/json"].schema.required).toEqual(["error", "code"]);
});
