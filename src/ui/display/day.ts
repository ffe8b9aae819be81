/** The month is named, so the date reads the same in every country. */
export const day = (iso: string): string => new Date(iso).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** In a fixed locale like every other date, since the browser's own may count other years in other digits. */
export const dayAndTime = (iso: string): string =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
