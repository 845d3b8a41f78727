// All that a room's page fetches for a tournament.

import { addStyles } from "./styles.js";

export { showOverview } from "./overview.js";
export { tournamentSheet } from "./sheets.js";

await addStyles(new URL("tournament.css", import.meta.url));
