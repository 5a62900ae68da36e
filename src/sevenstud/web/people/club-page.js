/** A club: what is running now, the season's standings, and past nights. */
/** @import {Child} from "../shared/patch.js" */
/** @import {About, ClubCommand, ClubView, ListedGame, Member} from "../shared/types.js" */
/** @typedef {typeof screen.state} State */

import { ask, hasCode, isOffline } from "../shared/api.js";
import { finePrint, pairs, row } from "../shared/blocks.js";
import { button, checkbox, choicesOf, field, form, select, textBox } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { failure, page } from "../shared/frame.js";
import { namesakeOffer } from "../shared/namesakes.js";
import { el } from "../shared/patch.js";
import { asProfile, permissions } from "../shared/profile.js";
import { Screen } from "../shared/screen.js";
import { SERVER } from "../shared/server.js";
import { invitation } from "../shared/sharing.js";
import { say, t } from "../shared/words.js";
import { gameFacts, gameRow, gameTitle, listing, namesIn, scoreText, section } from "./listings.js";
import { measuresOf, memberLine, seasonChart, seasonStandings } from "./season.js";

const REFRESH = 10000; // ms
const id = location.pathname.split("/")[2];
const path = `/clubs/${id}`;

const screen = new Screen({
  club: /** @type {ClubView | Error | null} */ (null),
  /** The one that he has chosen, or null for the present one. */
  season: /** @type {number | null} */ (null),
  measure: 0,
  dialog: /** @type {keyof typeof DIALOG_TITLES | null} */ (null),
  server: /** @type {About | null} */ (null),
  mayOpen: true,
  /** Whose dialog is open, and with whom he would be merged. */
  member: "",
  into: "",
  /** As typed. */
  name: "",
});
const { update, tell, work } = screen;

export function showClub() {
  screen.show(clubPage);
  permissions().then(
    ({ mayOpen }) => update({ mayOpen }),
    () => {},
  );
  load();
  setInterval(() => document.hidden || load(), REFRESH);
  addEventListener("visibilitychange", () => document.hidden || load());
  addEventListener("pageshow", (event) => event.persisted && load());
}

async function load() {
  const before = screen.state;
  const address = before.season ? `${path}?season=${before.season}` : path;
  // A device that was signed out asks again, as a guest.
  const club = await asProfile(address)
    .catch((error) => (hasCode(error, "bad_token") ? ask(address) : error))
    .catch((error) => error);
  const now = screen.state;
  const isOvertaken = now.season !== before.season || now.club !== before.club;
  const isKept = isOffline(club) && now.club && !(now.club instanceof Error);
  if (!isOvertaken && !isKept) update({ club });
}

/** @type {(club: ClubView, command: ClubCommand) => Promise<void>} */
const send = ({ season }, command) =>
  work(async () => {
    const club = await asProfile(`${path}/commands`, { season, ...command });
    update({ club, dialog: null, ...(command.type === "new_season" && { season: null }) });
  });

async function invite() {
  update({ dialog: "invite" });
  await ask("/server").then((server) => update({ server }), tell);
}

/** @param {State} state */
function clubPage(state) {
  const { club } = state;
  if (!club || club instanceof Error) return page("people", club && failure(club, load));
  const nights = club.games.map((game) => night(game, club)).reverse();
  return page(
    "people",
    el(
      "div",
      { class: "heading" },
      el("h1", {}, el("bdi", {}, club.name)),
      button(t("invite.short"), invite, { class: "quiet" }),
    ),
    namesakeOffer(club.namesakes, (merge) => send(club, merge), screen.redraw),
    runningNow(club, state),
    section("season.title", seasonChoice(club), season(club, state)),
    nights.length > 0 && section("club.nights", nights),
    club.is_organiser && organiserTools(club),
    state.dialog &&
      dialog(
        { title: DIALOG_TITLES[state.dialog], close: () => update({ dialog: null }) },
        dialogContent(club, state),
      ),
  );
}

/** @type {(club: ClubView, state: State) => Child} */
function runningNow({ running }, { mayOpen }) {
  const hosting = (/** @type {string} */ label, query = "") =>
    el("a", { class: "button", href: `/?club=${id}${query}` }, t(label));
  const links = [hosting("home.host"), hosting("home.host_tournament", "&tournament")];
  const rows = running.map((game) => gameRow(game, namesIn(game)));
  return section(
    "club.now",
    rows.length ? listing(rows) : finePrint("club.nothing_now"),
    mayOpen ? pairs(links) : finePrint("error.owner_opens"),
  );
}

/** @param {ClubView} club */
function seasonChoice({ seasons, season }) {
  if (seasons.length < 2) return seasons[0]?.name && el("h3", {}, el("bdi", {}, seasons[0].name));
  /** @type {[string, string][]} */
  const choices = seasons.map(({ number, name }) => [
    String(number),
    name ?? say("season.number", { number }),
  ]);
  const choose = (/** @type {string} */ number) => {
    update({ season: Number(number) === seasons.length ? null : Number(number) });
    load();
  };
  return select(choices, String(season), choose, { "aria-label": say("season.title") });
}

/** @type {(club: ClubView, state: State) => Child} */
function season(club, state) {
  const measures = measuresOf(club);
  const measure = measures[state.measure] ?? measures[0];
  if (!measure) return finePrint("season.empty");
  const edit = (/** @type {string} */ member) =>
    update({ dialog: "member", member, into: "", name: memberOf(club, member)?.name });
  const tabs = measures.map((each, place) =>
    button(each.name, () => update({ measure: place }), {
      class: each === measure && "primary",
      "aria-pressed": String(each === measure),
    }),
  );
  const href = `/api/v1${path}/season.csv?season=${club.season}`;
  return [
    tabs.length > 1 && row(tabs),
    seasonStandings(club, measure, club.is_organiser ? edit : null),
    seasonChart(club, measure),
    el("a", { href, download: true }, t("season.csv")),
  ];
}

/** @type {(game: ListedGame, club: ClubView) => Child} */
function night(game, club) {
  const rows = game.scores
    .filter((score) => score.played)
    .sort(
      (one, other) => (other.net ?? 0) - (one.net ?? 0) || (one.place ?? 0) - (other.place ?? 0),
    )
    .map((score) =>
      el("li", {}, el("bdi", {}, score.name), el("span", {}, scoreText(game, score))),
    );
  const count = (/** @type {boolean} */ counts) =>
    send(club, { type: counts ? "count" : "strike_off", table: game.table });
  const struckOff = !game.counts && el("small", { class: "warning" }, t("club.struck_off"));
  return el(
    "details",
    { key: game.table, class: "night" },
    el("summary", {}, gameTitle(game), gameFacts(game), struckOff),
    el("ul", {}, rows),
    el("a", { href: `/t/${game.table}` }, t("club.open_game")),
    club.is_organiser && checkbox(t("club.counts"), game.counts, count),
  );
}

/** @param {ClubView} club */
const organiserTools = ({ season, seasons, name }) =>
  section(
    "club.organiser",
    finePrint("club.organiser_about"),
    pairs(
      season === seasons.length &&
        button(t("club.new_season"), () => update({ dialog: "new_season", name: "" })),
      button(t("club.rename_season"), () =>
        update({ dialog: "rename_season", name: seasons[season - 1]?.name ?? "" }),
      ),
      button(t("club.rename_club"), () => update({ dialog: "rename_club", name })),
    ),
  );

const DIALOG_TITLES = {
  invite: "invite.title",
  member: "club.member",
  new_season: "club.new_season",
  rename_club: "club.rename_club",
  rename_season: "club.rename_season",
};

/** @type {(club: ClubView, state: State) => Child} */
function dialogContent(club, state) {
  const { dialog: type, server, name } = state;
  if (type === "member") return memberTools(club, state);
  if (type === "rename_club") return nameForm(club, state, "club.name", "app.save", { type, name });
  if (type === "rename_season")
    return nameForm(club, state, "season.name", "app.save", { type, name, season: club.season });
  if (type === "new_season") {
    return [
      el("p", {}, t("club.new_season_about")),
      nameForm(club, state, "season.name", "club.new_season", { type, name }),
    ];
  }
  return server && invitation(`/c/${id}`, server, t("club.invite_about"), screen.copyAndTell);
}

/** @type {(club: ClubView, state: State, label: string, verb: string, command: ClubCommand, more?: Child) => Child} */
function nameForm(club, { name, isBusy }, label, verb, command, more) {
  const maxlength = SERVER.limits["member" in command ? "name_length" : "club_name_length"];
  const box = textBox(name, (name) => update({ name }), { dir: "auto", maxlength });
  const submit = el("button", { class: "primary", disabled: isBusy }, t(verb));
  return form(() => send(club, command), {}, field(t(label), box), more, submit);
}

/** @type {(club: ClubView, id: string) => Member | undefined} */
const memberOf = ({ members }, id) => members.find(({ member }) => member === id);

/** @type {(club: ClubView, state: State) => Child} */
function memberTools(club, state) {
  const { member, into, name, isBusy } = state;
  /** @type {[string, ClubCommand]} */
  const [verb, command] = into
    ? ["club.merge", { type: "merge", member, into, name }]
    : ["app.save", { type: "rename", member, name }];
  return [
    el("p", { class: "fine" }, memberLine(club, member)),
    nameForm(club, state, "standings.player", verb, command, mergeChoice(club, state)),
    memberOf(club, member)?.merges.map(({ name, ...merge }) =>
      button(
        name ? t("club.separate_from", { name }) : t("club.separate"),
        () => send(club, { type: "separate", ...merge }),
        { key: merge.member, disabled: isBusy },
      ),
    ),
  ];
}

/** @type {(club: ClubView, state: State) => Child} */
function mergeChoice(club, { member, into, name }) {
  const ids = club.members.map((each) => each.member).filter((id) => id !== member);
  const others = choicesOf(ids, (id) => memberLine(club, id));
  /** @param {string} other whose name goes in the box, unless he has typed one there */
  const choose = (other) => {
    const isUntouched = name === memberOf(club, into || member)?.name;
    update({
      into: other,
      name: isUntouched ? (memberOf(club, other || member)?.name ?? "") : name,
    });
  };
  return (
    others.length > 0 && [
      field(t("club.same_as"), select([["", "–"], ...others], into, choose)),
      into && finePrint("club.merge_about"),
    ]
  );
}
