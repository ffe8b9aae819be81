import type { Result } from "./result";

export const run = (): Promise<Result[]> => Promise.reject(new Error("not written"));
