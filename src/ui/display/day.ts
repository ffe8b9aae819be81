/** The month is named, so the date reads the same in every country. */
export const day = (iso: string): string => new Date(iso).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** Made once, since every age on screen has a tooltip, and making one costs as much as drawing a row. */
const DAY_AND_TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** In a fixed locale like every other date, since the browser's own may count other years in other digits. */
export const dayAndTime = (iso: string): string =>
  Number.isNaN(Date.parse(iso)) ? "Invalid Date" : DAY_AND_TIME.format(new Date(iso));
