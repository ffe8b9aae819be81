/** The window of a coin's change, net inflow, buys and sales. */
export const RECENT_SECONDS = 30;

/** How far back a coin's sparkline reaches, and how far apart its points are. */
export const SPARKLINE = { seconds: 120, stepSeconds: 5 };
