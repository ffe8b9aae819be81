import type { Routes } from "../api";

export const sourceRoutes: Routes = () => undefined;
export const webhookRoutes: Routes = () => undefined;
