/** Whether someone else's handle or id can stand in a line without adding words of its own. */
export const isOneWord = (text: string): boolean => /^\w[\w.:/~-]*$/.test(text);
