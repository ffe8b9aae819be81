import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { type ApiKey, MOST_API_KEYS } from "../../../../protocol/accounts/api-key";
import { solText } from "../../../../protocol/solana/money";
import { Section } from "../Section";
import { apiKeysQuery } from "../../../services/account/api-keys";
import { openOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { classes } from "../../../ui/styles/classes";
import { plain } from "../../../ui/display/format";
import { pushRight, row } from "../../../ui/styles/layout.css";
import { Spinner } from "../../../ui/feedback/Spinner";
import { clipped, inlineLink, label, mono, muted, strong } from "../../../ui/styles/text.css";
import * as css from "./ApiKeys.css";
import { openCreateApiKey } from "./CreateApiKey";
import { RevokeApiKey } from "./RevokeApiKey";

const moment = (iso: string): string =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

function KeyRow({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { name, ending, perOrderLamports, perDayLamports, slippagePercent, tipLamports, lastUsedAt } = apiKey;
  const caps = [
    ["Per buy", solText(BigInt(perOrderLamports))],
    ["Per day", solText(BigInt(perDayLamports))],
    ["Slippage", `${slippagePercent}%`],
    ["Tip and fee", solText(BigInt(tipLamports))],
  ];
  return (
    <li className={css.key}>
      <div className={row}>
        <span className={classes(strong, clipped)}>{plain(name)}</span>
        <span className={classes(mono, muted)}>mw_…{ending}</span>
        <Button
          scale="small"
          className={pushRight}
          aria-label={`Revoke ${plain(name)}`}
          onClick={() => openOverlay(<RevokeApiKey apiKey={apiKey} />)}
        >
          Revoke
        </Button>
      </div>
      <dl className={css.caps}>
        {caps.map(([term, amount]) => (
          <div key={term}>
            <dt className={label}>{term}</dt>
            <dd>{amount}</dd>
          </div>
        ))}
      </dl>
      <p className={label}>
        Created {moment(apiKey.createdAt)} · {lastUsedAt ? `Last used ${moment(lastUsedAt)}` : "Never used"}
      </p>
    </li>
  );
}

export function ApiKeysSection(): ReactNode {
  const { data, error, isPending, refetch } = useQuery(apiKeysQuery);
  const full = data !== undefined && data.keys.length >= MOST_API_KEYS;
  return (
    <Section
      title="API Keys"
      description="For your own scripts. A key can read, and trade within its caps. It can never withdraw or export a wallet."
      action={
        <Button scale="small" disabled={!data?.allowed || full} onClick={openCreateApiKey}>
          Create API key
        </Button>
      }
    >
      {isPending && <Spinner>Loading API keys...</Spinner>}
      {error && (
        <Alert title="Error fetching API keys">
          {error.message}{" "}
          <Button scale="small" onClick={() => void refetch()}>
            Try again
          </Button>
        </Alert>
      )}
      {data?.allowed === false && (
        <Alert look="info">
          API keys work with a current Annual plan.{" "}
          <Link to="/plans" className={inlineLink}>
            See the plans
          </Link>
        </Alert>
      )}
      {full && <Alert look="info">You have {MOST_API_KEYS} keys, which is the limit.</Alert>}
      {data?.allowed && data.keys.length === 0 && <p className={muted}>You have no API keys.</p>}
      {data && data.keys.length > 0 && (
        <ul className={css.list}>
          {data.keys.map((apiKey) => (
            <KeyRow key={apiKey.id} apiKey={apiKey} />
          ))}
        </ul>
      )}
    </Section>
  );
}
