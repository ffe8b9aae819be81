import type { Routes } from "../api";

export const apiKeyRoutes: Routes = () => undefined;
