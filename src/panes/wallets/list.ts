import type { Wallet } from "../../../protocol/wallet";
import { CursorList } from "../../state/cursor-list";

export const walletList = new CursorList<Wallet>(({ id }) => id);
