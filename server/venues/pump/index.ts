import { derive } from "../../chain/encoding/addresses";
import { CURVE_COMPLETE_FAULT, SLIPPAGE_FAULT, type Venue } from "../venue";
import { PUMP_PROGRAM, VOLUME_ACCUMULATOR_BYTES } from "./accounts";
import { decodePump } from "./decoder";
import { pumpListing } from "./listing";
import { pumpRoute, restorePump } from "./route";

const TOO_LITTLE_SOL = { text: "The wallet had too little SOL for the fees and rent." };

export const pump: Venue = {
  id: "pump",
  program: PUMP_PROGRAM,
  stage: "curve",
  tradesInLogs: true,
  launchIndex: derive(PUMP_PROGRAM, Buffer.from("mint-authority")),
  listing: pumpListing,
  traderRecordBytes: VOLUME_ACCUMULATOR_BYTES,
  decode: decodePump,
  route: pumpRoute,
  restore: restorePump,
  errors: {
    6000: { text: "pump changed its fee recipients while the order was on its way." },
    6002: SLIPPAGE_FAULT,
    6003: SLIPPAGE_FAULT,
    6005: CURVE_COMPLETE_FAULT,
    6020: { text: "The amount was too small to buy anything." },
    6021: { text: "The curve had too few tokens left." },
    6022: { text: "The amount was too small to sell." },
    6023: { text: "The wallet held fewer tokens than the order sold." },
    6024: { text: "The curve had too little SOL to pay for this sale." },
    6040: TOO_LITTLE_SOL,
    6041: TOO_LITTLE_SOL,
    6042: SLIPPAGE_FAULT,
  },
};
