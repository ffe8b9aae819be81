import { CircleAlert, CircleCheck, Info, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { button } from "./controls.css";
import { spinning } from "./feedback.css";
import * as css from "./Toasts.css";

const icons = {
  success: <CircleCheck size={16} />,
  error: <CircleAlert size={16} />,
  info: <Info size={16} />,
  loading: <LoaderCircle size={16} className={spinning} />,
};
const { toast, title, description, content, icon } = css;
const classNames = { toast, title, description, content, icon, actionButton: button({ scale: "small" }) };

export function Toasts(): ReactNode {
  return (
    <Toaster
      position="top-center"
      offset={3}
      visibleToasts={1}
      gap={12}
      duration={5_000}
      icons={icons}
      toastOptions={{ unstyled: true, classNames }}
    />
  );
}
