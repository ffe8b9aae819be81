import type { ReactNode } from "react";
import { tone } from "../../ui/styles/text.css";
import * as css from "./Samples.css";

interface Props {
  title: string;
  headings: string[];
  rows: string[][];
  /** The figures that the terminal would colour as a risk. */
  risky?: string[];
}

function SampleTable({ title, headings, rows, risky = [] }: Props): ReactNode {
  const lookOf = (text: string): string =>
    tone[risky.includes(text) ? "notice" : text.startsWith("+") ? "gain" : text.startsWith("−") ? "loss" : "plain"];
  return (
    <div className={css.pane}>
      <table className={css.table}>
        <caption className={css.paneTitle}>{title}</caption>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((text, column) => (
                <td key={column} className={lookOf(text)}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const SampleCoins = (): ReactNode => (
  <SampleTable
    title="Tokens"
    headings={["Coin", "Age", "MC", "30s", "Dev", "Top 10"]}
    rows={[
      ["OTTER", "24s", "$41.2k", "+86%", "2%", "14%"],
      ["OTTER", "19s", "$8.9k", "−31%", "38%", "61%"],
      ["PEBBLE", "15s", "$5.3k", "+4%", "4%", "9%"],
      ["OTTER", "9s", "$4.8k", "−2%", "1%", "47%"],
      ["RADIO", "4s", "$4.4k", "+1%", "3%", "5%"],
    ]}
    risky={["38%", "61%", "47%"]}
  />
);

export const SamplePositions = (): ReactNode => (
  <SampleTable
    title="Positions"
    headings={["Coin", "Entry → MC", "P&L SOL", "Stop"]}
    rows={[
      ["OTTER", "$29k → $41k", "+0.2100", "Protected"],
      ["COMET", "$12k → $11k", "−0.0112", "Protected"],
    ]}
  />
);

export const SampleJournal = (): ReactNode => (
  <SampleTable
    title="Journal"
    headings={["Coin", "Author", "Ended by", "P&L SOL"]}
    rows={[
      ["OTTER", "@harbour", "Take profit", "+0.3620"],
      ["MOON", "@nightowl", "Post deleted", "−0.0410"],
      ["COMET", "@skywatch", "Stop loss", "−0.0273"],
      ["KELP", "@harbour", "Manual", "+0.0188"],
    ]}
  />
);

export const SampleScores = (): ReactNode => (
  <SampleTable
    title="Research"
    headings={["Author", "Trades", "Won", "Median", "Total"]}
    rows={[
      ["@harbour", "31", "58%", "+18%", "+0.84"],
      ["@skywatch", "44", "41%", "−6%", "−0.12"],
      ["@gardener", "19", "21%", "−24%", "−0.39"],
      ["@nightowl", "27", "7%", "−71%", "−1.62"],
    ]}
  />
);
