import type { Routes } from "../api";

export const drillRoutes: Routes = () => undefined;
