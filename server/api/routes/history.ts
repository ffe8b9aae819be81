import type { Routes } from "../api";

export const historyRoutes: Routes = () => undefined;
