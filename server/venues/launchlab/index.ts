import { CURVE_COMPLETE_FAULT, SLIPPAGE_FAULT, type Venue } from "../venue";
import { LAUNCHLAB_AUTHORITY, LAUNCHLAB_PROGRAM } from "./accounts";
import { decodeLaunchLab } from "./decoder";
import { launchLabListing } from "./listing";
import { launchLabRoute, restoreLaunchLab } from "./route";

export const launchLab: Venue = {
  id: "launchlab",
  program: LAUNCHLAB_PROGRAM,
  stage: "curve",
  tradesInLogs: false,
  decodesInstructions: true,
  custodian: LAUNCHLAB_AUTHORITY,
  listing: launchLabListing,
  decode: decodeLaunchLab,
  route: launchLabRoute,
  restore: restoreLaunchLab,
  errors: {
    6000: { text: "LaunchLab refused the trade. The curve may have completed first." },
    6002: { text: "LaunchLab refused the amount." },
    6004: SLIPPAGE_FAULT,
    6006: CURVE_COMPLETE_FAULT,
  },
};
