import type { Address } from "../../../protocol/solana/address";
import { SYSTEM_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import { type Account, rentExempt } from "../../chain/accounts";
import { keyOf, namedAddress } from "../../chain/addresses";
import { toBn } from "../anchor";
import { tokenAccountData } from "../token-layouts";
import { moneyOf, USDC } from "../usdc";
import { CURVE_RATES, MIGRATION_FEE, OPENING_CURVE, POOL_TIERS, type Rates, SUPPLY } from "./maths";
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

function fees([lp, protocol, creator]: Rates): object {
  return { lpFeeBps: toBn(lp), protocolFeeBps: toBn(protocol), creatorFeeBps: toBn(creator) };
}

function tier({ marketCap, rates }: { marketCap: bigint; rates: Rates }): object {
  return { marketCapLamportsThreshold: toBn(marketCap), fees: fees(rates) };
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
    initialVirtualTokenReserves: OPENING_CURVE.virtualTokens,
    initialVirtualSolReserves: OPENING_CURVE.virtualQuote,
    initialRealTokenReserves: OPENING_CURVE.realTokens,
    tokenTotalSupply: SUPPLY,
    feeBasisPoints: 95n,
    creatorFeeBasisPoints: 30n,
    withdrawAuthority: MIGRATOR,
    enableMigrate: true,
    poolMigrationFee: MIGRATION_FEE,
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
  const recipients = [...feeRecipients, ...mayhemRecipients, ...BUYBACK_RECIPIENTS];
  return [
    [GLOBAL, rentExempt(pump.id, pump.encodeAccount("global", global, pumpSdk.GLOBAL_SIZE))],
    [
      POOL_GLOBAL,
      rentExempt(pumpSwap.id, pumpSwap.encodeAccount("globalConfig", poolGlobal, poolSdk.GLOBAL_CONFIG_SIZE)),
    ],
    [CURVE_FEE_CONFIG, feeConfig(fees(CURVE_RATES), [tier({ marketCap: 0n, rates: CURVE_RATES })])],
    [POOL_FEE_CONFIG, feeConfig(fees([25n, 5n, 0n]), POOL_TIERS.map(tier))],
    ...recipients.flatMap((owner): [Address, Account][] => [
      [owner, rentExempt(SYSTEM_PROGRAM, Buffer.alloc(0))],
      ...[WRAPPED_SOL, USDC].map((mint): [Address, Account] => [
        moneyOf(owner, mint),
        rentExempt(TOKEN_PROGRAM, tokenAccountData(TOKEN_PROGRAM, mint, owner)),
      ]),
    ]),
  ];
}
