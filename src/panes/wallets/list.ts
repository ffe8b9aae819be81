import type { Wallet } from "../../../protocol/wallets/wallet";
import { CursorList } from "../../ui/lists/cursor-list";

export const walletList = new CursorList<Wallet>(({ id }) => id);
