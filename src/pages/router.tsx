import { createRootRoute, createRoute, createRouter, lazyRouteComponent, Navigate } from "@tanstack/react-router";

const root = createRootRoute({ notFoundComponent: () => <Navigate to="/" replace /> });
const getParentRoute = (): typeof root => root;

const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: "/", component: () => <Navigate to="/login" replace /> }),
  createRoute({ getParentRoute, path: "/login", component: lazyRouteComponent(() => import("./Login"), "Login") }),
  createRoute({ getParentRoute, path: "/onboarding", component: () => <Navigate to="/login" replace /> }),
  createRoute({
    getParentRoute,
    path: "/plans",
    component: lazyRouteComponent(() => import("./billing/Plans"), "Plans"),
  }),
  createRoute({
    getParentRoute,
    path: "/checkout",
    validateSearch: ({ plan }): { plan?: string } => ({ plan: typeof plan === "string" ? plan : undefined }),
    component: lazyRouteComponent(() => import("./billing/Checkout"), "Checkout"),
  }),
  createRoute({
    getParentRoute,
    path: "/dashboard/$",
    component: lazyRouteComponent(() => import("./Dashboard"), "Dashboard"),
  }),
]);

export const router = createRouter({ routeTree });

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
