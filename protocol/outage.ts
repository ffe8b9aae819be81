export const outageMessages = [] as const;
