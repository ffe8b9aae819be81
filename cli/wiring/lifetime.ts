import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";

export type Defer = (cleanUp: () => unknown) => void;

/** Clean-ups run in reverse order, on `close` or as soon as `start` fails. */
export async function withCleanUps<Started extends object>(
  start: (defer: Defer) => Promise<Started>,
): Promise<Started & { close(): Promise<void> }> {
  const cleanUps: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  try {
    return { ...(await start((cleanUp) => cleanUps.push(cleanUp))), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Resolves with the address. */
export async function listen(
  app: FastifyInstance,
  { host, port }: { host: string; port: number },
  defer: Defer,
): Promise<string> {
  defer(() => app.close());
  await app.listen({ host, port });
  return `http://${host.includes(":") ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
}

/** A browser cannot open the address that means "every interface". */
export const browsable = (url: string): string => url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, "//127.0.0.1:");
