import { addressAt, ByteReader, hasDiscriminator } from "../../chain/encoding/bytes";
import { readU128 } from "../event-fields";
import type { CurveListing } from "../listing";
import { priceOfRoot } from "../maths";

/** A plain curve, and one whose coin has a transfer hook. */
const CURVES = ["d5e005d16245775c", "eddbb8172abda923"];
/** Read in place, so that listing a coin does not load the SDK. */
const AT = { config: 72, raised: 240, priceRoot: 280, migrated: 305 };
const CONFIG_TARGET_AT = 264;

const isCurve = (data: Buffer): boolean =>
  data.length > AT.migrated && CURVES.some((discriminator) => hasDiscriminator(data, discriminator));

export const dbcListing: CurveListing = {
  // No one filter takes both kinds of curve, and the program's other accounts seldom change.
  filters: [],
  hasLaunchFee: true,
  configOf: ({ data }) => (isCurve(data) ? addressAt(data, AT.config) : null),
  read({ data }, config) {
    if (!isCurve(data)) return null;
    const target =
      config && config.data.length >= CONFIG_TARGET_AT + 8 && config.data.readBigUInt64LE(CONFIG_TARGET_AT);
    const raised = Number(data.readBigUInt64LE(AT.raised));
    const progress = target ? Math.min(1, raised / Number(target)) : null;
    return {
      stage: data[AT.migrated] ? "migrated" : progress === 1 ? "complete" : "curve",
      price: priceOfRoot(readU128(new ByteReader(data, AT.priceRoot))),
      liquidity: raised,
      progress,
    };
  },
};
