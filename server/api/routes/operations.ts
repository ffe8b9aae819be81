import type { Routes } from "../api";

export const operationsRoutes: Routes = () => undefined;
