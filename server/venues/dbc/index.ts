import { CURVE_COMPLETE_FAULT, SLIPPAGE_FAULT, TOO_SMALL_FAULT, type Venue } from "../venue";
import { decodeDbc } from "./decoder";
import { dbcListing } from "./listing";
import { DBC_AUTHORITY, DBC_PROGRAM, dbcRoute, restoreDbc } from "./route";

const TOO_SHALLOW = { text: "The curve could not take that amount." };

export const dbc: Venue = {
  id: "dbc",
  program: DBC_PROGRAM,
  stage: "curve",
  tradesInLogs: false,
  decodesInstructions: true,
  custodian: DBC_AUTHORITY,
  listing: dbcListing,
  decode: decodeDbc,
  route: dbcRoute,
  restore: restoreDbc,
  errors: {
    6002: SLIPPAGE_FAULT,
    6005: TOO_SMALL_FAULT,
    6012: TOO_SHALLOW,
    6013: CURVE_COMPLETE_FAULT,
    6033: TOO_SHALLOW,
  },
};
