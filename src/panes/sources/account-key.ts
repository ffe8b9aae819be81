import type { AccountName } from "../../../protocol/posts/sources";

/** The same for every spelling of one account. */
export const keyOf = ({ network, handle }: AccountName): string => `${network} ${handle.toLowerCase()}`;
