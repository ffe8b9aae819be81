import { useValue } from "@legendapp/state/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Trip } from "../../../protocol/trading/journal";
import { LONGEST_NOTE } from "../../../protocol/trading/journal-terms";
import { api } from "../../services/api";
import { coinNameOf, walletNameOf } from "../../services/trading/order-text";
import { fetchAgain } from "../../services/queries";
import { liveOf } from "../../state/live";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { dayAndTime } from "../../ui/display/day";
import { Alert } from "../../ui/feedback/Alert";
import { Field } from "../../ui/forms/Field";
import { TradedPostCopy } from "../positions/TradedPostDialog";
import { Loaded } from "../shared/Loaded";
import * as css from "../shared/results/results.css";
import { TripPlot } from "../shared/results/TripPlot";
import { tripChartQuery } from "./queries";
import { TradeFigures } from "./TradeFigures";

export function TripDialog({ trip }: { trip: Trip }): ReactNode {
  const chart = useQuery(tripChartQuery(trip.id));
  const walletName = useValue(() => walletNameOf(trip));
  const [note, setNote] = useState(trip.note);
  const save = useMutation({
    mutationFn: () =>
      api(`/journal/${trip.id}/note`, { method: "PUT", body: { note }, failure: "The note was not saved." }),
    async onSuccess() {
      await fetchAgain(["journal", "trips"]);
      closeOverlay();
    },
  });
  const isEdited = note.trim() !== trip.note;
  // Closing keeps a note too, so that Esc loses nothing. After a failure, it gives up.
  const finish = (): void => (isEdited ? save.mutate() : closeOverlay());
  return (
    <Dialog
      title={`${trip.paper ? "Paper round trip" : "Round trip"}: ${coinNameOf(trip)}`}
      description={`${dayAndTime(trip.openedAt)} · ${walletName}`}
      width={720}
      onClose={save.isError ? closeOverlay : finish}
      onSubmit={finish}
      footer={
        <Button type="submit" look="primary">
          {isEdited ? "Save the note" : "Close"}
        </Button>
      }
    >
      <TradeFigures trade={trip} />
      <Loaded live={liveOf(chart)} failure="Error loading the chart" retry={chart.refetch}>
        {(drawn) => <TripPlot {...drawn} />}
      </Loaded>
      {trip.postId !== null && (
        <div className={css.post}>
          <TradedPostCopy postId={trip.postId} />
        </div>
      )}
      <Field label="Note" value={note} maxLength={LONGEST_NOTE} autoFocus onChange={setNote} />
      {save.error && <Alert>{save.error.message}</Alert>}
    </Dialog>
  );
}
