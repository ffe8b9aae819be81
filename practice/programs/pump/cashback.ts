import { TOKEN_PROGRAM } from "../../../protocol/solana/programs";
import { rentFor } from "../../chain/accounts";
import type { AnchorCall } from "../anchor";
import { transferTokens } from "../token";
import { readTokenAccount } from "../token-layouts";
import { pump, pumpSwap } from "./sdk";

const UNITS = 20_000;

/** On the curve, cashback is whatever the trader's volume account holds above its rent. */
export function claimCurveCashback({ call, at }: AnchorCall): void {
  call.run.consume(UNITS);
  const accumulator = call.get(at("userVolumeAccumulator"));
  if (accumulator?.owner !== pump.id) throw pump.error("accountNotInitialized");
  call.moveLamports(at("userVolumeAccumulator"), at("user"), accumulator.lamports - rentFor(accumulator.data.length));
}

/** In a pool it is wrapped SOL, and the account that receives it must be open already. */
export function claimPoolCashback({ call, at }: AnchorCall): void {
  call.run.consume(UNITS);
  const accumulator = at("userVolumeAccumulator");
  const from = at("userVolumeAccumulatorWsolTokenAccount");
  const to = at("userWsolTokenAccount");
  const earned = readTokenAccount(call.get(from));
  if (call.get(accumulator)?.owner !== pumpSwap.id || !earned || !readTokenAccount(call.get(to))) {
    throw pumpSwap.error("accountNotInitialized");
  }
  call.invoke(transferTokens(TOKEN_PROGRAM, from, to, accumulator, earned.amount));
}
