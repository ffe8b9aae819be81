import type { Routes } from "../api";

export const followerRoutes: Routes = () => undefined;
