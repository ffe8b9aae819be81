import type { Routes } from "../api";

export const billingRoutes: Routes = () => undefined;

export const planRoutes: Routes = () => undefined;
