import { expect, test } from "vitest";
import { namedAddress } from "../../practice/chain/addresses";
import { EventDecoder } from "../../server/venues/decoding";
import { personOf, PUMP_PROGRAM, readCurve } from "../../server/venues/pump/accounts";
import { decodePump } from "../../server/venues/pump/decoder";
import { corpusJson, corpusTest } from "../support/corpus";
import { SOL, startRig } from "../support/rig";

const recorded = () => corpusJson("accounts", "pump_kinds_2026-late.json");

corpusTest("mainnet's fee addresses are not taken for people", () => {
  const { feeSharingCurve, holderRewardsCreateEvent } = recorded();
  const curve = readCurve({
    owner: PUMP_PROGRAM,
    lamports: 1n,
    data: Buffer.from(feeSharingCurve.base64, "base64"),
  } as never);
  expect(personOf(curve!, feeSharingCurve.mint)).toBeNull();
  expect(personOf(curve!, namedAddress("another mint"))).toBe(curve!.creator);

  const created = decodePump({ data: Buffer.from(holderRewardsCreateEvent.base64, "base64") }, {} as never);
  expect(created).toMatchObject({ symbol: "Jarvis", mayhem: false, creator: (created as { signer: string }).signer });
});

test("a launch names the person and the signer, and a mayhem coin's true supply", async () => {
  const rig = await startRig();
  const { mint, creator, signer } = rig.world.drills.launch({ symbol: "M", kind: "mayhem", signedByAnother: true });
  const [signature] = rig.world.chain.recordsMentioning(mint).at(-1)!.transaction.signatures;
  expect(new EventDecoder().fromTransaction((await rig.engine.rpc.transaction(signature))!)).toMatchObject([
    { creator, signer, mayhem: true, supply: 2n * 10n ** 15n },
  ]);
});

test("a buy that is larger than the rest of the curve takes what is left", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const { floor } = rig.world;
  const coin = floor.coins.get(mint)!;
  while (floor.state(coin).sold < 0.995) floor.buy(coin, coin.creator, SOL / 2n);
  rig.world.chain.produceBlock();
  const { status, fill } = await rig.buy(mint, 5n * SOL);
  expect([status, floor.state(coin).stage, Number(fill!.swapLamports) < 2e9]).toEqual(["filled", "complete", true]);
});
