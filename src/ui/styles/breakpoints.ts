/** Below this width the terminal shows one pane at a time. */
export const SMALL_SCREEN = "(max-width: 860px)";
/** Below this width the search box is only an icon, which leaves the middle of the top bar to toasts. */
export const NARROW_BAR = "(max-width: 1199px)";
/** How far the controls reach in from each end of the top bar, in pixels. Toasts keep between them. */
export const BAR_ENDS = { left: 510, narrowLeft: 330, right: 290 };
