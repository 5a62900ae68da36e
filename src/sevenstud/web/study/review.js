/** The review screen: his library of hands. The address holds what he is looking at. */

import { watchTable } from "../shared/back-to-table.js";
import { reload } from "./library-loading.js";
import { libraryPage } from "./library-page.js";
import { followAddress } from "./open-hand.js";
import { screen } from "./review-state.js";
import { stepper } from "./stepper.js";
import { addFiles, addHandsOfTable, droppedFiles } from "./uploading.js";

export function showReview() {
  screen.show((state) => (state.stepping ? stepper(state.stepping, state) : libraryPage(state)));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) addFiles(droppedFiles(event.dataTransfer));
  });
  addEventListener("popstate", followAddress);
  // An import may have added hands meanwhile.
  addEventListener("visibilitychange", () => document.hidden || reload());
  history.scrollRestoration = "manual";
  watchTable(screen.redraw);
  followAddress();
  addHandsOfTable();
}
