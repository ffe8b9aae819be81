import { useQuery } from "@tanstack/react-query";
import { Download, History, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { walletsQuery } from "../../services/queries";
import { liveOf } from "../../state/live";
import { Button } from "../../ui/controls/Button";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { row } from "../../ui/styles/layout.css";
import { Loaded } from "../shared/Loaded";
import { openArchive, openCreate, openImport, openPaper, walletActions } from "./actions";
import { Hint } from "./Hint";
import { walletList } from "./list";
import { archiveQuery, refreshWallets } from "./requests";
import { WalletCard } from "./WalletCard";
import * as css from "./wallets.css";

const FETCH_FAILED = "Failed to fetch wallets";
const LEGEND = [
  { id: "wallet.create", label: "New" },
  { id: "wallet.paper", label: "Paper" },
  { id: "wallet.import", label: "Import" },
];

const explain = ({ message }: Error): string => (message === FETCH_FAILED ? message : `${FETCH_FAILED}: ${message}`);

function List(): ReactNode {
  const live = liveOf(useQuery(walletsQuery));
  return (
    <Loaded
      live={live}
      loading="Loading wallets..."
      failure="Error fetching wallets"
      explain={explain}
      retry={refreshWallets}
    >
      {({ length }) =>
        length === 0 ? (
          <Empty title="No wallets found">
            You don't have any wallets yet. Create a new one or import an existing wallet.
          </Empty>
        ) : (
          <CursorGrid
            list={walletList}
            label="Your Wallets"
            Row={WalletCard}
            estimatedRowHeight={112}
            keepCursorInView
          />
        )
      }
    </Loaded>
  );
}

export function Wallets(): ReactNode {
  const archived = useQuery(archiveQuery).data?.length ?? 0;
  return (
    <>
      <div className={css.toolbar}>
        <h3 className={css.heading}>Your Wallets</h3>
        {archived > 0 && (
          <Button scale="small" look="quiet" onClick={openArchive}>
            <History size={13} /> {archived} deleted
          </Button>
        )}
        <Button scale="small" look="primary" onClick={openCreate}>
          <Plus size={13} /> Create Wallet
        </Button>
        <Button scale="small" onClick={openImport}>
          <Download size={13} /> Import Wallet
        </Button>
        <Button scale="small" onClick={openPaper}>
          <Plus size={13} /> Paper wallet
        </Button>
      </div>
      <List />
      <p className={css.legend} aria-hidden>
        {[...LEGEND, ...walletActions.filter(({ exists }) => exists?.() ?? true)].map(({ id, label }) => (
          <span key={id} className={row}>
            <Hint id={id} /> {label}
          </span>
        ))}
      </p>
    </>
  );
}
