import BN from "bn.js";
import type { Address } from "../../../protocol/solana/address";
import { SYSTEM_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import { type Account, rentExempt } from "../../chain/accounts";
import { keyOf, namedAddress } from "../../chain/addresses";
import { tokenAccountData } from "../token-layouts";
import { moneyOf, USDC } from "../usdc";
import { CURVE_FEE_CONFIG, GLOBAL, POOL_FEE_CONFIG, POOL_GLOBAL, poolSdk, pump, pumpSdk, pumpSwap } from "./sdk";

const eightOf = (role: string): Address[] => Array.from({ length: 8 }, (_, index) => namedAddress(`${role} ${index}`));
const feeRecipients = eightOf("fee recipient");
const mayhemRecipients = eightOf("mayhem recipient");

export const FEE_RECIPIENT = namedAddress("fee recipient 0");
export const MAYHEM_FEE_RECIPIENT = namedAddress("mayhem recipient 0");
export const OPENING_VIRTUAL_USDC = 4_292_000_000n;
export const MIGRATOR = namedAddress("migrator");
/** The SDK's builders hard-code these, so the net must accept the same ones. */
export const BUYBACK_RECIPIENTS: [Address, ...Address[]] = [
  "5YxQFdt3Tr9zJLvkFccqXVUwhdTWJQc1fFg2YPbxvxeD",
  "9M4giFFMxmFGXtc3feFzRai56WbBqehoSeRE5GK7gf7",
  "GXPFM2caqTtQYC2cJ5yJRi9VDkpsYZXzYdwYpGnLmtDL",
  "3BpXnfJaUTiwXnJNe7Ej1rcbzqTTQUvLShZaWazebsVR",
  "5cjcW9wExnJJiqgLjq7DEG75Pm6JBgE1hNv4B2vHXUW6",
  "EHAAiTxcdDwQ3U4bU6YcMsQGaekdzLS3B5SmYo46kJtL",
  "5eHhjP8JaYkz83CWwvGU2uMUXefd3AazWGx4gpcuEEYD",
  "A7hAgCzFw14fejgCp387JUJRMNyz4j89JKnhtKU8piqW",
];

/** Mainnet's pool tiers in September 2026: market cap in SOL, then the creator's fee in basis points. */
// prettier-ignore
const CREATOR_TIERS: [number, number][] = [
  [420, 95], [1_470, 90], [2_460, 85], [3_440, 80], [4_420, 75], [9_820, 70], [14_740, 65], [19_650, 60],
  [24_560, 55], [29_470, 50], [34_380, 45], [39_300, 40], [44_210, 35], [49_120, 30], [54_030, 28], [58_940, 25],
  [63_860, 23], [68_770, 20], [73_681, 18], [78_590, 15], [83_500, 13], [88_400, 10], [93_330, 8], [98_240, 5],
];

function fees(lp: number, protocol: number, creator: number): object {
  return { lpFeeBps: new BN(lp), protocolFeeBps: new BN(protocol), creatorFeeBps: new BN(creator) };
}

function tier(marketCapSol: number, tierFees: object): object {
  return { marketCapLamportsThreshold: new BN(marketCapSol).mul(new BN(1e9)), fees: tierFees };
}

function feeConfig(flatFees: object, feeTiers: object[]): Account {
  const data = pump.encodeAccount("feeConfig", { flatFees, feeTiers }, pumpSdk.FEE_CONFIG_CURRENT_SIZE);
  return rentExempt(pumpSdk.PUMP_FEE_PROGRAM_ID.toBase58(), data);
}

export function pumpGenesis(): [Address, Account][] {
  const shared = {
    reservedFeeRecipient: mayhemRecipients[0],
    reservedFeeRecipients: mayhemRecipients.slice(1).map(keyOf),
    buybackFeeRecipients: BUYBACK_RECIPIENTS.map(keyOf),
    buybackBasisPoints: 5_000n,
    isCashbackEnabled: true,
  };
  const global = {
    ...shared,
    initialized: true,
    feeRecipient: FEE_RECIPIENT,
    feeRecipients: feeRecipients.slice(1).map(keyOf),
    initialVirtualTokenReserves: 1_073_000_000_000_000n,
    initialVirtualSolReserves: 30_000_000_000n,
    initialRealTokenReserves: 793_100_000_000_000n,
    tokenTotalSupply: 1_000_000_000_000_000n,
    feeBasisPoints: 95n,
    creatorFeeBasisPoints: 30n,
    withdrawAuthority: MIGRATOR,
    enableMigrate: true,
    poolMigrationFee: 15_000_001n,
    createV2Enabled: true,
    isHolderRewardEnabled: true,
    initialVirtualQuoteReserves: OPENING_VIRTUAL_USDC,
    whitelistedQuoteMints: [keyOf(USDC)],
  };
  const poolGlobal = {
    ...shared,
    lpFeeBasisPoints: 20n,
    protocolFeeBasisPoints: 5n,
    coinCreatorFeeBasisPoints: 5n,
    protocolFeeRecipients: feeRecipients.map(keyOf),
  };
  const poolTiers = CREATOR_TIERS.map(([marketCap, creator]) => tier(marketCap, fees(20, 5, creator)));
  const recipients = [...feeRecipients, ...mayhemRecipients, ...BUYBACK_RECIPIENTS];
  return [
    [GLOBAL, rentExempt(pump.id, pump.encodeAccount("global", global, pumpSdk.GLOBAL_SIZE))],
    [
      POOL_GLOBAL,
      rentExempt(pumpSwap.id, pumpSwap.encodeAccount("globalConfig", poolGlobal, poolSdk.GLOBAL_CONFIG_SIZE)),
    ],
    [CURVE_FEE_CONFIG, feeConfig(fees(0, 95, 30), [tier(0, fees(0, 95, 30))])],
    [POOL_FEE_CONFIG, feeConfig(fees(25, 5, 0), [tier(0, fees(2, 93, 30)), ...poolTiers])],
    ...recipients.flatMap((owner): [Address, Account][] => [
      [owner, rentExempt(SYSTEM_PROGRAM, Buffer.alloc(0))],
      ...[WRAPPED_SOL, USDC].map((mint): [Address, Account] => [
        moneyOf(owner, mint),
        rentExempt(TOKEN_PROGRAM, tokenAccountData(TOKEN_PROGRAM, mint, owner)),
      ]),
    ]),
  ];
}
