import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ApiKeysSection } from "./api-keys/ApiKeysSection";
import { PlanSection } from "./PlanSection";
import { PresetsSection } from "./PresetsSection";
import { settingsQuery } from "../../services/queries";
import { settings$ } from "../../state/account";
import { Alert } from "../../ui/feedback/Alert";
import { Spinner } from "../../ui/feedback/Spinner";
import { AlertDelivery } from "./AlertDelivery";
import { feedForms, otherForms } from "./forms";
import type { Form } from "./form";
import * as css from "./settings.css";
import { SettingsForm } from "./SettingsForm";

export function AllSections(): ReactNode {
  const { isError } = useQuery(settingsQuery);
  const settings = useValue(() => settings$.get());
  if (!settings && isError) return <Alert>Failed to load settings. Please refresh the page or contact support.</Alert>;
  if (!settings) return <Spinner>Loading settings...</Spinner>;
  const draw = (form: Form): ReactNode => <SettingsForm key={form.name} form={form} settings={settings} />;
  return (
    <div className={css.sections}>
      {feedForms.map(draw)}
      <PresetsSection settings={settings} />
      {otherForms.map(draw)}
      <AlertDelivery />
      <PlanSection />
      <ApiKeysSection />
    </div>
  );
}
