import type { Command } from "../command";

export const layoutCommands: Command[] = [];
