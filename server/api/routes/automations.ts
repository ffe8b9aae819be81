import type { Routes } from "../api";

export const automationRoutes: Routes = () => undefined;
