import { LANGUAGES, language, say } from "./words.js";

document.documentElement.lang = language;
document.documentElement.dir = LANGUAGES[language]?.dir ?? "ltr";
document.title = say("app.title");

const [, page, table = ""] = location.pathname.split("/");
if (page === "t") (await import("./room.js")).showRoom(table);
else if (page === "help") (await import("./help.js")).showHelp();
else if (page === "review") (await import("./review.js")).showReview();
else if (page === "odds") (await import("./odds.js")).showOdds();
else (await import("./home.js")).showHome();
