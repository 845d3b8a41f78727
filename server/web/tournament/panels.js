// All that a room's page fetches for a tournament.

import { addStyles } from "../later_styles.js";

export { showOverview } from "./overview.js";
export { tournamentSheet } from "./sheets.js";

await addStyles("tournament/tournament.css");
