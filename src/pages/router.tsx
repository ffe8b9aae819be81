import { createRootRoute, createRoute, createRouter, lazyRouteComponent, Navigate } from "@tanstack/react-router";
import { Dashboard } from "./Dashboard";
import { Crashed, Waiting } from "./WholePage";

const root = createRootRoute({ notFoundComponent: () => <Navigate to="/" replace /> });
const getParentRoute = (): typeof root => root;

const textOf = (given: unknown): string | undefined => (typeof given === "string" ? given : undefined);

const routeTree = root.addChildren([
  createRoute({
    getParentRoute,
    path: "/",
    component: lazyRouteComponent(() => import("./landing/Landing"), "Landing"),
  }),
  createRoute({
    getParentRoute,
    path: "/login",
    component: lazyRouteComponent(() => import("./login/Login"), "Login"),
  }),
  createRoute({
    getParentRoute,
    path: "/onboarding",
    component: lazyRouteComponent(() => import("./onboarding/Onboarding"), "Onboarding"),
  }),
  createRoute({
    getParentRoute,
    path: "/plans",
    component: lazyRouteComponent(() => import("./billing/Plans"), "Plans"),
  }),
  createRoute({
    getParentRoute,
    path: "/checkout",
    validateSearch: ({ plan, invoice }): { plan?: string; invoice?: string } => ({
      plan: textOf(plan),
      invoice: textOf(invoice),
    }),
    component: lazyRouteComponent(() => import("./billing/Checkout"), "Checkout"),
  }),
  createRoute({
    getParentRoute,
    path: "/dashboard/$",
    component: Dashboard,
  }),
]);

export const router = createRouter({ routeTree, defaultPendingComponent: Waiting, defaultErrorComponent: Crashed });

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
