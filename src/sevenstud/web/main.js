import { setTitle } from "./shared/browser.js";
import { LANGUAGES, language } from "./shared/language.js";
import { asProfile, ensureProfile, profileToken, syncProfileCookie } from "./shared/profile.js";
import { say } from "./shared/words.js";

Object.assign(document.documentElement, { lang: language, dir: LANGUAGES[language]?.dir });
setTitle(say("app.title"));

const kept = syncProfileCookie().catch(() => {});
if (!profileToken()) await kept;

// `serve` opens this for whoever runs it.
const token = new URLSearchParams(location.hash.slice(1)).get("owner");
if (token) {
  history.replaceState(null, "", location.pathname);
  await ensureProfile()
    .then(() => asProfile("/owner", { token }))
    .catch(() => {});
}

const [, page, , part] = location.pathname.split("/");
if (page === "t" && part === "screen") (await import("./table/big-screen.js")).showBigScreen();
else if (page === "t") (await import("./table/screen.js")).showTable();
else if (page === "c") (await import("./people/club-page.js")).showClub();
else if (page === "me") (await import("./people/profile-page.js")).showProfile();
else if (page === "owner") (await import("./people/owner-page.js")).showOwner();
else if (page === "help") (await import("./home/help.js")).showHelp();
else if (page === "learn") (await import("./home/lesson.js")).showLesson();
else if (page === "review") (await import("./study/review.js")).showReview();
else if (page === "practice") (await import("./study/practice.js")).showPractice();
else if (page === "board" || page === "starts") (await import("./board/board.js")).showBoard();
else if (page === "odds") (await import("./study/odds.js")).showOdds();
else (await import("./home/home.js")).showHome();
