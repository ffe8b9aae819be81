import { expect } from "vitest";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { venueById, venues } from "../../server/venues";
import { EventDecoder, logsHoldAllEvents } from "../../server/venues/decoding";
import type { MarketEvent } from "../../server/venues/venue";
import { corpusTest } from "../support/corpus";
import { essentials, inEveryEncoding, recordedTransactions } from "./support/mainnet";

const asAction = (event: MarketEvent) => ({
  ...Object.fromEntries(Object.entries(event).map(([name, value]) => [name, String(value)])),
  ...(event.kind === "migrate" && { newPool: event.pool }),
});

corpusTest("every recorded action decodes exactly, in every encoding, and nothing else does", () => {
  const seen = new Set<string>();
  for (const { file, result, actions } of recordedTransactions()) {
    for (const [encoding, encoded] of Object.entries(inEveryEncoding(result))) {
      const decoder = new EventDecoder();
      const events = decoder.fromTransaction(parseTransaction(encoded));
      expect(events.map(asAction), `${file} as ${encoding}`).toMatchObject(actions.map(essentials));
      expect(decoder.skipped, file).toBe(0);
      for (const { venue } of events) seen.add(venue);
    }
  }
  expect(seen).toEqual(new Set(venues.map(({ id }) => id)));
});

corpusTest("logs alone give the events that they hold in full, each once", () => {
  for (const { file, result, actions } of recordedTransactions()) {
    if (result.meta.err) continue;
    const poolMints = (pool: string) => {
      const { mint, quoteMint, solIsPoolBase } = actions.find((action) => action.pool === pool)!;
      return solIsPoolBase ? { baseMint: quoteMint!, quoteMint: mint! } : { baseMint: mint!, quoteMint: quoteMint! };
    };
    const decoder = new EventDecoder(poolMints);
    const logged = actions.filter((action) => action.eventInLogs && venueById(action.venue as never)?.tradesInLogs);
    expect(decoder.fromLogs(result.meta.logMessages).map(asAction), file).toMatchObject(logged.map(essentials));
    expect(decoder.skipped, file).toBe(0);
    // Whatever the logs leave out, they must give a reason to fetch.
    if (logged.length < actions.filter(({ venue }) => venueById(venue as never)).length)
      expect(logsHoldAllEvents(result.meta.logMessages), file).toBe(false);
  }
});

corpusTest("a transaction that failed after its trade yields nothing", () => {
  for (const { file, result } of recordedTransactions()) {
    const failed = { ...result, meta: { ...result.meta, err: { InstructionError: [9, { Custom: 1 }] } } };
    expect(new EventDecoder().fromTransaction(parseTransaction(failed)), file).toEqual([]);
  }
});

corpusTest("a pump launch leaves its issuer no power over the mint, as lists assume", () => {
  // Only a jsonParsed recording spells out the token program's instructions.
  const launches = recordedTransactions().filter(
    ({ file, result }) => file.startsWith("pump/create") && JSON.stringify(result).includes("initializeMint2"),
  );
  expect(launches.map(({ file }) => file.match(/\d{4}/)![0]).sort()).toEqual(["2024", "2025", "2026"]);
  for (const { file, result, actions } of launches) {
    const steps = result.meta.innerInstructions
      .flatMap(({ instructions }) => instructions.map(({ parsed }) => parsed))
      .filter((step) => step?.info?.mint === actions[0]!.mint);
    const harmless =
      /^(initialize(Mint2|Account3|MetadataPointer|TokenMetadata)|getAccountDataSize|mintTo|setAuthority|create|createIdempotent|transferChecked)$/;
    expect(
      steps.filter(({ type }) => !harmless.test(type)),
      file,
    ).toEqual([]);
    expect(steps.find(({ type }) => type === "initializeMint2").info, file).not.toHaveProperty("freezeAuthority");
    expect(steps.findLast(({ type }) => type === "setAuthority").info, file).toMatchObject({
      authorityType: "mintTokens",
      newAuthority: null,
    });
  }
});
