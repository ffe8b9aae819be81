import type { TransferParts } from "../../server/wallets/transfer-parts";
import type { Given, Wired } from "./surroundings";

export const wireTransfers: (given: Given) => Wired<TransferParts> = () => ({ parts: {}, running: [] });
