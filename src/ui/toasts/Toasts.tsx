import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { Toaster } from "sonner";
import { button } from "../controls/controls.css";
import { spinning } from "../feedback/feedback.css";
import * as css from "./Toasts.css";

export { dismissToast, showToast } from "./toast-replacing";

/** Clear of the mode, which is always on screen. */
const WIDTH = "clamp(300px, 100vw - 580px, 520px)";
const icons = {
  success: <CircleCheck size={16} />,
  error: <CircleAlert size={16} />,
  warning: <TriangleAlert size={16} />,
  info: <Info size={16} />,
  loading: <LoaderCircle size={16} className={spinning} />,
};
const { toast, title, description, content, icon } = css;
const classNames = { toast, title, description, content, icon, actionButton: button({ scale: "small" }) };

export function Toasts(): ReactNode {
  return (
    // Sonner would note where the focus came from and force it back there, undoing a key that had since chosen another pane.
    <div onFocusCapture={(event) => event.stopPropagation()}>
      <Toaster
        position="top-center"
        offset={3}
        mobileOffset={{ top: 3, left: 6, right: 6 }}
        style={{ "--width": WIDTH } as CSSProperties}
        visibleToasts={1}
        gap={12}
        duration={5_000}
        icons={icons}
        toastOptions={{ unstyled: true, classNames }}
      />
    </div>
  );
}
