/** Why a hand is not verified, in the page's language. */
/** @import {Cause} from "../shared/types.js" */

import { language } from "../shared/language.js";
import { t } from "../shared/words.js";

/**
 * The server's English is the more exact, and names the player or the value.
 * @param {{reason: string | null, cause: Cause | null}} fault
 */
export function reasonWords({ reason, cause }) {
  if (language === "en" || !cause) return reason;
  const [, unit, number = ""] = cause.place.match(/^(line|action) (\d+)$/) ?? [];
  return [
    t(`reason.${cause.kind}`, { game: cause.game }),
    unit && [" ", t(`reason.at_${unit}`, { number })],
  ];
}
