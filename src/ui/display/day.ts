/** The month is named, so the date reads the same in every country. */
export const day = (iso: string): string => new Date(iso).toLocaleDateString("en-GB", { dateStyle: "medium" });
