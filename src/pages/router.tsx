import { createRootRoute, createRoute, createRouter, lazyRouteComponent, Navigate } from "@tanstack/react-router";

const root = createRootRoute({ notFoundComponent: () => <Navigate to="/login" replace /> });
const getParentRoute = (): typeof root => root;

const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: "/", component: () => <Navigate to="/login" replace /> }),
  createRoute({ getParentRoute, path: "/login", component: lazyRouteComponent(() => import("./Login"), "Login") }),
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
