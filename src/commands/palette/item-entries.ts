import type { Lookup } from "../../../protocol/market/lookup";
import { shortAddress } from "../../../protocol/solana/address";
import { walletNameOf } from "../../services/trading/order-text";
import { switchWallet } from "../../services/trading/switch-wallet";
import { nameOf, wallets$ } from "../../state/account";
import { showCoin } from "../../state/coins";
import { layoutNames, switchLayout } from "../../state/layout/layout";
import { positions$, showPosition } from "../../state/trading/positions";
import { age, compactUsd, plain, usd } from "../../ui/display/format";
import { goTo } from "../paste/go-to";
import { bindingOf, paletteItems } from "../registry";
import type { NamedCoin } from "../order-line/coin-search";
import { matcherFor } from "./matching";
import type { Entry } from "./Picker";
import { closeThen } from "./session";

/** Enough to tell coins with the same name apart. */
export function describeCoin({ name, mint, launchpad, marketCap, created_at }: NamedCoin): string {
  const held = positions$.pick((all) => all.some((position) => position.mint === mint)) && "held";
  const old = created_at && `${age(Date.now() - Date.parse(created_at))} old`;
  return [shortAddress(mint), held, `MC ${compactUsd(marketCap)}`, old, launchpad, plain(name)]
    .filter(Boolean)
    .join(" · ");
}

export function coinEntry(coin: NamedCoin): Entry {
  const run = (): void => closeThen(() => showCoin(coin.mint));
  return { id: coin.mint, group: "Coins", title: plain(coin.symbol), detail: describeCoin(coin), run };
}

export function pastedEntry(found: Lookup): Entry {
  if (found.kind === "coin") return coinEntry(found.coin);
  const open = (): void => goTo(found);
  if (found.kind === "wallet") return thing("Wallet", found.address, shortAddress(found.address), "its launches", open);
  const { postId, post } = found;
  const title = post ? plain(`@${post.user.screen_name}`) : "Post";
  return thing("Post", postId, title, post ? plain(post.text) : "the coins that cite it", open);
}

function thing(group: string, id: string, title: string, detail: string, open: () => void, command = ""): Entry {
  const binding = bindingOf(command);
  return { id: `${group} ${id}`, group, title, detail, bindings: binding ? [binding] : [], run: () => closeThen(open) };
}

/** The user's own positions, wallets and layouts, and the items that panes register. */
export function itemEntries(query: string): Entry[] {
  const matches = matcherFor(query);
  const live = positions$.get();
  const positions = ("data" in live ? live.data : []).map(({ id, symbol, name, walletId, valueUSD }) =>
    thing("Positions", id, plain(symbol), `${plain(name)} · ${walletNameOf({ walletId })} · ${usd(valueUSD)}`, () =>
      showPosition(id),
    ),
  );
  const wallets = (wallets$.peek() ?? []).map((wallet, at) => {
    const detail = `${wallet.paper ? "paper" : shortAddress(wallet.walletAddress)} · ${wallet.isActive ? "primary" : "make it primary"}`;
    return thing(
      "Wallets",
      wallet.id,
      nameOf(wallet),
      detail,
      () => void switchWallet(wallet),
      `wallet.switch.${at + 1}`,
    );
  });
  const ofPanes = paletteItems().map(({ group, id, title, detail, open }) => thing(group, id, title, detail, open));
  const layouts = layoutNames().map((name, at) =>
    thing("Layouts", name, name, "layout", () => switchLayout(at), `layout.switch.${at + 1}`),
  );
  return [
    ...positions.filter(({ title, detail = "" }) => matches(`${title} ${detail.split(" · ")[0] ?? ""} positions`)),
    ...[...wallets, ...ofPanes, ...layouts].filter(({ title, group }) => matches(`${title} ${group}`)),
  ];
}
