import type { Routes } from "../api";

export const messageRoutes: Routes = () => undefined;
