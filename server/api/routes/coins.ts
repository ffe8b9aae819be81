import type { Routes } from "../api";

export const coinRoutes: Routes = () => undefined;
