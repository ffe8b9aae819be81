import { SLIPPAGE_FAULT, TOO_SMALL_FAULT, type Venue } from "../venue";
import { CPMM_AUTHORITY, CPMM_PROGRAM } from "./accounts";
import { decodeCpmm } from "./decoder";
import { cpmmRoute, restoreCpmm } from "./route";

export const cpmm: Venue = {
  id: "cpmm",
  program: CPMM_PROGRAM,
  stage: "pool",
  tradesInLogs: false,
  custodian: CPMM_AUTHORITY,
  decode: decodeCpmm,
  route: cpmmRoute,
  restore: restoreCpmm,
  errors: {
    6000: { text: "The pool has not opened yet, or its swaps are switched off." },
    6005: SLIPPAGE_FAULT,
    6006: TOO_SMALL_FAULT,
  },
};
