import "./no-eval";
import "@fontsource-variable/inter/index.css";
import "@fontsource-variable/jetbrains-mono/index.css";
import "./ui/styles/global.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { createRoot } from "react-dom/client";
import { FreshSignInPrompt } from "./panes/shared/fresh-sign-in";
import { router } from "./pages/router";
import { queryClient } from "./services/queries";
import { keepSessionFresh } from "./services/session";
import { signInFromAddress } from "./services/account/sign-in";
import { startTicking } from "./ui/display/now";
import { startTheme } from "./state/theme";
import { LazyToasts } from "./ui/toasts/LazyToasts";

startTheme();
startTicking();
keepSessionFresh();
signInFromAddress();

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <RouterProvider router={router} />
    <FreshSignInPrompt />
    <LazyToasts />
  </QueryClientProvider>,
);
