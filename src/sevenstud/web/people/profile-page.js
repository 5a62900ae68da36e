/** His name, clubs, games and devices; and the way in for a code. */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {ClubMade, Code, Profile, SignedIn} from "../shared/types.js" */
/** @typedef {{code: string, isSeat: boolean, leavesSeats?: boolean}} Offered */
/** @typedef {typeof screen.state} State */

import { hasCode } from "../shared/api.js";
import { finePrint } from "../shared/blocks.js";
import { takeFragment } from "../shared/browser.js";
import { button, field, form, textBox } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { failure, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import {
  asProfile,
  earlierProfiles,
  ensureProfile,
  linkEarlierTables,
  linkTable,
  profileToken,
  switchBack,
  useCode,
} from "../shared/profile.js";
import { Screen } from "../shared/screen.js";
import { NAME_BOX } from "../shared/seating.js";
import { SERVER } from "../shared/server.js";
import { codeCard } from "../shared/sharing.js";
import { recall, remember } from "../shared/storage.js";
import { dateText, say, t } from "../shared/words.js";
import { clubRow, gameRow, listing, scoreText, section } from "./listings.js";

/** @type {Profile} */
const NO_PROFILE = { name: null, is_owner: false, devices: [], games: [], clubs: [] };
const CODE_BOX = { dir: "ltr", maxlength: 20, autocapitalize: "characters", spellcheck: "false" };
const CLUB_NAME_BOX = { dir: "auto", maxlength: SERVER.limits.club_name_length };

const screen = new Screen({
  profile: /** @type {Profile | Error | null} */ (null),
  /** These three are as typed. */
  name: recall("name") ?? "",
  clubName: "",
  typedCode: "",
  /** A code that he must agree to use. */
  offered: /** @type {Offered | null} */ (null),
  /** A code for his other device. */
  code: /** @type {Code | null} */ (null),
  signingOut: /** @type {{device: string | null} | null} */ (null),
});
const { update, tell, work, workButton } = screen;

export function showProfile() {
  const fragment = takeFragment();
  const code = fragment.get("code") ?? fragment.get("seat");
  if (code) update({ offered: { code, isSeat: fragment.has("seat") } });
  screen.show(profilePage);
  load();
}

async function load() {
  try {
    await linkEarlierTables();
    /** @type {Profile} */
    const profile = profileToken() ? await asProfile("/profile") : NO_PROFILE;
    if (profile.name) remember("name", profile.name);
    update({ profile, name: profile.name ?? screen.state.name });
  } catch (error) {
    const isSignedOut = hasCode(error, "bad_token");
    if (isSignedOut) tell(say("profile.signed_out"));
    update({ profile: isSignedOut ? NO_PROFILE : /** @type {Error} */ (error) });
  }
}

/** @type {(path: string, body: object) => Promise<any>} */
async function post(path, body) {
  await ensureProfile();
  return asProfile(path, body);
}

/** @param {Offered} offered */
async function acceptCode(offered) {
  const answer = await useCode(offered.code, offered.leavesSeats ?? false).catch((error) => error);
  const mustAsk = hasCode(answer, "would_leave_seats");
  update({ offered: mustAsk ? { ...offered, leavesSeats: true } : null });
  if (mustAsk) return;
  if (answer instanceof Error) throw answer;
  /** @type {SignedIn} */
  const { table } = answer;
  await load();
  if (!table) return update({ typedCode: "" });
  remember("last-table", table);
  await linkTable(table).catch(() => {});
  location.assign(`/t/${table}`);
}

/** @param {string} token */
async function goBackTo(token) {
  try {
    await switchBack(token);
  } catch (error) {
    if (!hasCode(error, "bad_token")) throw error;
    tell(say("profile.signed_out"));
  }
  update({ name: recall("name") ?? "" });
  await load();
}

async function rename() {
  /** @type {Profile} */
  const profile = await post("/profile", { name: screen.state.name });
  remember("name", profile.name);
  update({ profile });
  tell(say("app.saved"));
}

async function startClub() {
  /** @type {ClubMade} */
  const { club } = await post("/clubs", { name: screen.state.clubName });
  update({ clubName: "" });
  location.assign(`/c/${club}`);
}

async function makeCode() {
  update({ code: await post("/profile/codes", {}) });
}

/** @param {string | null} device */
async function signOut(device) {
  update({ signingOut: null, profile: await asProfile("/profile/sign-out", { device }) });
}

function closeDialog() {
  const hadCode = screen.state.code;
  update({ offered: null, code: null, signingOut: null });
  if (hadCode) load();
}

/** @param {State} state */
function profilePage(state) {
  const { profile } = state;
  if (!profile || profile instanceof Error)
    return page("people", profile && failure(profile, load));
  const offer = () => update({ offered: { code: state.typedCode, isSeat: false } });
  const games = [...profile.games]
    .sort((one, other) => Number(other.current) - Number(one.current))
    .map((game) => gameRow(game, game.scores[0] && scoreText(game, game.scores[0])));
  return page(
    "people",
    el("h1", {}, t("profile.title")),
    finePrint("profile.about"),
    oneBox(state, "name", "form.name", "app.save", () => work(rename), NAME_BOX),
    oneBox(state, "typedCode", "code.typed", "code.use", offer, CODE_BOX),
    finePrint("code.where_from"),
    section(
      "profile.clubs",
      listing(profile.clubs.map((club) => clubRow(club))),
      oneBox(state, "clubName", "club.name", "club.start", () => work(startClub), CLUB_NAME_BOX),
    ),
    section("profile.devices", devices(profile)),
    otherProfiles(),
    games.length > 0 && section("profile.games", listing(games)),
    profile.is_owner && el("a", { href: "/owner" }, t("owner.title")),
    profileDialog(profile, state),
  );
}

/** @type {(state: State, name: "name" | "clubName" | "typedCode", label: string, verb: string, submit: () => unknown, more: Attributes) => Child} */
function oneBox(state, name, label, verb, submit, more) {
  const attributes = { name, autocomplete: "off", ...more };
  const box = textBox(state[name], (value) => update({ [name]: value }), attributes);
  const go = el("button", { disabled: state.isBusy || !state[name].trim() }, t(verb));
  return form(submit, { class: "row one-box" }, field(t(label), box), go);
}

/** @param {Profile} profile */
function devices({ devices }) {
  const askAbout = (/** @type {string | null} */ device) => () =>
    update({ signingOut: { device } });
  const rows = devices.map(({ id, label, added, is_this }) => {
    const since = el("small", {}, is_this ? t("profile.this_device") : dateText(added));
    const out = !is_this && button(t("profile.sign_out"), askAbout(id), { class: "quiet" });
    return el("li", { key: id }, el("span", {}, el("bdi", {}, label), since), out);
  });
  return [
    listing(rows),
    workButton("code.other_device", makeCode),
    devices.length > 2 && button(t("profile.sign_all_out"), askAbout(null)),
  ];
}

function otherProfiles() {
  const rows = earlierProfiles().map(({ token, name }) =>
    el(
      "li",
      {},
      el("span", {}, name ? el("bdi", {}, name) : t("profile.nameless")),
      workButton("profile.switch_back", () => goBackTo(token), "quiet"),
    ),
  );
  return rows.length > 0 && section("profile.earlier", listing(rows));
}

/** @type {(profile: Profile, state: State) => Child} */
function profileDialog(profile, { offered, code, signingOut }) {
  if (offered) return offerDialog(offered, profile);
  if (signingOut) {
    return dialog(
      { title: "profile.sign_out", close: closeDialog },
      el("p", {}, t("profile.sign_out_about")),
      agreeButton("profile.sign_out", () => signOut(signingOut.device)),
    );
  }
  const card = code && codeCard(code, t("code.for_profile"), screen.copyAndTell);
  return card && dialog({ title: "code.other_device", close: closeDialog }, card);
}

/** @type {(offered: Offered, profile: Profile) => Child} */
function offerDialog(offered, { games, clubs }) {
  if (offered.leavesSeats) {
    const seated = games.filter((game) => game.status !== "ended").slice(0, 3);
    return dialog(
      { title: "code.seated_title", close: closeDialog },
      el("p", {}, t("code.seated")),
      listing(seated.map((game) => gameRow(game))),
      agreeButton("code.leave_and_use", () => acceptCode(offered)),
    );
  }
  const isReplacing = !offered.isSeat && (games.length > 0 || clubs.length > 0);
  return dialog(
    { title: "code.title", close: closeDialog },
    el("p", {}, t(offered.isSeat ? "code.agree_seat" : "code.agree")),
    isReplacing && el("p", { class: "warning" }, t("code.replaces")),
    agreeButton("code.use", () => acceptCode(offered)),
  );
}

/**
 * A second tap must not answer the next question too.
 * @type {(label: string, job: () => Promise<unknown>) => Child}
 */
const agreeButton = (label, job) =>
  el("div", { key: label, meaning: label }, workButton(label, job, "primary"));
