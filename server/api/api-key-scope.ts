/** A key reads and trades. Any route that is not named here refuses it, since most could get round its caps. */
const OPEN_ROUTES = new Set([
  "GET /api/socket",
  "GET /api/positions",
  "GET /api/positions/refresh",
  "GET /api/orders",
  "GET /api/journal",
  "GET /api/journal/summary",
  "GET /api/wallets",
  "GET /api/wallets/:id/statement",
  "GET /api/settings",
  "GET /api/messages",
  "GET /api/coins/index",
  "GET /api/coins/resolve",
  "GET /api/coins/:mint",
  "GET /api/coins/:mint/developer",
  "GET /api/developers/:address",
  "GET /api/followed-wallets",
  "GET /api/automations",
  "GET /api/automations/strategies",
  "GET /api/automations/rules",
  "GET /api/automations/rules/:id/matches",
  "POST /api/automations/rules",
  "POST /api/automations/rules/preview",
  "PATCH /api/automations/rules/:id",
  "DELETE /api/automations/rules/:id",
  "GET /api/research",
  "GET /api/research/authors",
  "GET /api/research/chart",
  "POST /api/research/replay",
  "DELETE /api/research/replay",
  "POST /api/research/compare",
  "POST /api/orders",
  "POST /api/orders/preview",
]);

export const isOpenToApiKeys = ({
  method,
  routeOptions,
}: {
  method: string;
  routeOptions: { url?: string };
}): boolean => OPEN_ROUTES.has(`${method} ${routeOptions.url ?? ""}`);
