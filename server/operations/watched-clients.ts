import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { type ServiceHealth, ServiceStatus } from "../base/service-health";
import type { JitoTransport } from "../chain/senders/jito";
import type { SenderTransport } from "../chain/senders/sender";
import type { UntrustedWeb } from "../media/untrusted-web";
import type { JupiterTransport } from "../venues/jupiter/transport";

interface Clients {
  jitoTransport: JitoTransport;
  jupiterTransport?: JupiterTransport;
  senderTransport?: SenderTransport;
  web: UntrustedWeb;
  clock: Clock;
}

function watchedJito(jito: JitoTransport, serviceStatus: ServiceStatus): JitoTransport {
  return {
    tipFloor: () => jito.tipFloor(),
    send: (wire, bundleOnly) =>
      jito.send(wire, bundleOnly).then(
        () => serviceStatus.note(true),
        (error: unknown) => {
          serviceStatus.note(error instanceof Refusal && error.code !== "service.unavailable");
          throw error;
        },
      ),
  };
}

function watchedJupiter(jupiter: JupiterTransport, serviceStatus: ServiceStatus): JupiterTransport {
  return {
    get: (path, query) =>
      jupiter.get(path, query).then(
        (reply) => {
          serviceStatus.note(reply.status < 500 && reply.status !== 401 && reply.status !== 403);
          return reply;
        },
        (error: unknown) => {
          serviceStatus.note(false);
          throw error;
        },
      ),
  };
}

/**
 * Wraps the clients so that their calls update `ServiceHealth`. Telegram's and the fast sender's callers update it
 * themselves.
 */
export function withServiceHealth<Given extends Clients>(given: Given): Given & { serviceHealth: ServiceHealth } {
  const { jitoTransport, jupiterTransport, web, clock } = given;
  const serviceHealth = {
    jito: new ServiceStatus(clock),
    jupiter: new ServiceStatus(clock),
    // Some coins cite files that no gateway can find in time.
    ipfs: new ServiceStatus(clock, 3),
    telegram: new ServiceStatus(clock),
    sender: given.senderTransport && new ServiceStatus(clock),
  };
  web.gatewayAnswered.listen((answered) => serviceHealth.ipfs.note(answered));
  return {
    ...given,
    serviceHealth,
    jitoTransport: watchedJito(jitoTransport, serviceHealth.jito),
    jupiterTransport: jupiterTransport && watchedJupiter(jupiterTransport, serviceHealth.jupiter),
  };
}
