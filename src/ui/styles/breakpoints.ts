/** Below this width the terminal shows one pane at a time. */
export const SMALL_SCREEN = "(max-width: 860px)";
