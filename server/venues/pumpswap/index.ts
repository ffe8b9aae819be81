import { SLIPPAGE_FAULT, TOO_SMALL_FAULT, type Venue } from "../venue";
import { PUMPSWAP_PROGRAM } from "./accounts";
import { decodePumpSwap } from "./decoder";
import { pumpSwapRoute, restorePumpSwap } from "./route";
import { VOLUME_ACCUMULATOR_BYTES } from "../pump/accounts";

export const pumpSwap: Venue = {
  id: "pumpswap",
  program: PUMPSWAP_PROGRAM,
  stage: "pool",
  tradesInLogs: true,
  traderRecordBytes: VOLUME_ACCUMULATOR_BYTES,
  decode: decodePumpSwap,
  route: pumpSwapRoute,
  restore: restorePumpSwap,
  errors: {
    6001: TOO_SMALL_FAULT,
    6002: TOO_SMALL_FAULT,
    6004: SLIPPAGE_FAULT,
    6013: { text: "PumpSwap changed its fee recipients while the order was on its way." },
    6020: { text: "PumpSwap has switched buying off." },
    6021: { text: "PumpSwap has switched selling off." },
    6039: { text: "The amount was too small to cover the fees." },
    6040: SLIPPAGE_FAULT,
    6063: { text: "The pool holds too little SOL to pay for this sale." },
  },
};
