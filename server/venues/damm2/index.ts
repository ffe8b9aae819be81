import { SLIPPAGE_FAULT, TOO_SMALL_FAULT, type Venue } from "../venue";
import { decodeDamm2 } from "./decoder";
import { DAMM2_AUTHORITY, DAMM2_PROGRAM, damm2Route, restoreDamm2 } from "./route";

const TOO_SHALLOW = { text: "The pool could not take that amount." };

export const damm2: Venue = {
  id: "damm2",
  program: DAMM2_PROGRAM,
  stage: "pool",
  tradesInLogs: false,
  custodian: DAMM2_AUTHORITY,
  decode: decodeDamm2,
  route: damm2Route,
  restore: restoreDamm2,
  errors: {
    6002: SLIPPAGE_FAULT,
    6003: { text: "The pool has not opened yet, or its swaps are switched off." },
    6006: TOO_SMALL_FAULT,
    6015: TOO_SHALLOW,
    6023: TOO_SHALLOW,
  },
};
