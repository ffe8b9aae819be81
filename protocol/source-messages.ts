export const sourceMessages = [] as const;
