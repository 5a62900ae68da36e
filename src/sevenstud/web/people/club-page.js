/** A club: what is running now, the season's table, and past nights. */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {About, ClubCommand, ClubView, ListedGame} from "../shared/types.js" */
/** @import {Working} from "./screens.js" */
/**
 * @typedef {object} Own
 * @property {ClubView | Error | null} club
 * @property {number | null} season that he has chosen, or null for the present one
 * @property {number} measure
 * @property {"invite" | "member" | "new_season" | "rename_club" | null} dialog
 * @property {About | null} server
 * @property {boolean} mayOpen whether the server's owner lets him open tables
 * @property {string} member whose dialog is open
 * @property {string} into the member with whom he would be merged
 * @property {string} name as typed
 * @typedef {Own & Working} State
 */

import { ask, isOffline } from "../shared/api.js";
import { button, checkbox, field, form, select, textBox } from "../shared/controls.js";
import { copyLink, dialog, toast, toaster } from "../shared/dialogs.js";
import { failure, page } from "../shared/frame.js";
import { createScreen, el } from "../shared/patch.js";
import { asProfile, standing } from "../shared/profile.js";
import { invitation } from "../shared/sharing.js";
import { say, t } from "../shared/words.js";
import {
  AT_REST,
  gameFacts,
  gameRow,
  gameTitle,
  namesIn,
  scoreText,
  section,
  worker,
} from "./screens.js";
import { measuresOf, memberLine, seasonChart, seasonTable } from "./season.js";

const REFRESH = 10000; // ms

/** @param {string} id */
export function showClub(id) {
  const path = `/clubs/${id}`;
  /** @type {State} */
  const initial = {
    ...AT_REST,
    club: null,
    season: null,
    measure: 0,
    dialog: null,
    server: null,
    mayOpen: true,
    member: "",
    into: "",
    name: "",
  };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, draw);
  const { update } = screen;
  const tell = toaster(update);
  const work = worker(screen, tell);

  async function load() {
    const { season, presses } = screen.state;
    const address = season ? `${path}?season=${season}` : path;
    // A device that was signed out asks again, as a guest.
    const club = await asProfile(address)
      .catch((error) => (error.code === "bad_token" ? ask(address) : error))
      .catch((error) => error);
    const now = screen.state;
    const isKept = isOffline(club) && now.club && !(now.club instanceof Error);
    if (!isKept && now.season === season && now.presses === presses) update({ club });
  }

  /**
   * @param {ClubView} club
   * @param {ClubCommand} command
   */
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
  function draw(state) {
    const { club } = state;
    if (!club) return page("people");
    if (club instanceof Error) return page("people", failure(club, load));
    const [current, played] = [club.running, [...club.games].reverse()];
    const hosting = (/** @type {string} */ label, query = "") =>
      el("a", { class: "button", href: `/?club=${id}${query}` }, t(label));
    return page(
      "people",
      el(
        "div",
        { class: "heading" },
        el("h1", {}, el("bdi", {}, club.name)),
        button(t("invite.short"), invite, { class: "quiet" }),
      ),
      section(
        "club.now",
        current.length
          ? el(
              "ul",
              { class: "listing" },
              current.map((game) => gameRow(game, namesIn(game))),
            )
          : el("p", { class: "fine" }, t("club.nothing_now")),
        state.mayOpen
          ? el(
              "div",
              { class: "pairs" },
              hosting("home.host"),
              hosting("home.host_tournament", "&tournament"),
            )
          : el("p", { class: "fine" }, t("error.owner_opens")),
      ),
      section("season.title", season(club, state)),
      played.length > 0 &&
        section(
          "club.nights",
          played.map((game) => night(game, club)),
        ),
      club.is_organiser &&
        section(
          "club.organiser",
          el("p", { class: "fine" }, t("club.organiser_about")),
          el(
            "div",
            { class: "pairs" },
            club.season === club.seasons.length &&
              button(t("club.new_season"), () => update({ dialog: "new_season", name: "" })),
            button(t("club.rename_club"), () => update({ dialog: "rename_club", name: club.name })),
          ),
        ),
      openDialog(club, state) ?? toast(state.toast),
    );
  }

  /**
   * @param {ClubView} club
   * @param {State} state
   */
  function season(club, state) {
    const measures = measuresOf(club);
    const measure = measures[state.measure] ?? measures[0];
    /** @type {[string, string][]} */
    const seasons = club.seasons.map(({ number, name }) => [
      String(number),
      name ?? say("season.number", { number }),
    ]);
    const choose = (/** @type {string} */ number) => {
      update({ season: Number(number) === seasons.length ? null : Number(number) });
      load();
    };
    const edit = (/** @type {string} */ member) =>
      update({
        dialog: "member",
        member,
        into: "",
        name: club.members.find((each) => each.member === member)?.name,
      });
    const tabs = measures.map((each, place) =>
      button(each.name, () => update({ measure: place }), {
        class: each === measure && "primary",
        "aria-pressed": String(each === measure),
      }),
    );
    return [
      seasons.length > 1 &&
        select(seasons, String(club.season), choose, { "aria-label": say("season.title") }),
      measures.length > 1 && el("div", { class: "row" }, tabs),
      !measure && el("p", { class: "fine" }, t("season.empty")),
      measure && [
        seasonTable(club, measure, club.is_organiser ? edit : null),
        seasonChart(club, measure),
        el(
          "a",
          { href: `/api/v1${path}/season.csv?season=${club.season}`, download: true },
          t("season.csv"),
        ),
      ],
    ];
  }

  /**
   * @param {ListedGame} game
   * @param {ClubView} club
   */
  function night(game, club) {
    const scores = game.scores
      .filter((score) => score.played)
      .sort(
        (one, other) => (other.net ?? 0) - (one.net ?? 0) || (one.place ?? 0) - (other.place ?? 0),
      );
    const rows = scores.map((score) =>
      el("li", {}, el("bdi", {}, score.name), el("span", {}, scoreText(game, score))),
    );
    const count = (/** @type {boolean} */ counts) =>
      send(club, { type: counts ? "count" : "strike_off", table: game.table });
    return el(
      "details",
      { key: game.table, class: "night" },
      el(
        "summary",
        {},
        gameTitle(game),
        gameFacts(game),
        !game.counts && el("small", { class: "warning" }, t("club.struck_off")),
      ),
      el("ul", {}, rows),
      el("a", { href: `/t/${game.table}` }, t("club.open_game")),
      club.is_organiser && checkbox(t("club.counts"), game.counts, count),
    );
  }

  /**
   * @param {ClubView} club
   * @param {State} state
   */
  function openDialog(club, { dialog: kind, server, member, into, name, isBusy, toast: news }) {
    const close = () => update({ dialog: null });
    /** @type {(label: string, verb: string, command: Extract<ClubCommand, {name?: string}>, longest?: number, more?: Child) => Child} */
    const naming = (label, verb, command, longest = 40, more = null) =>
      form(
        () => send(club, command),
        {},
        field(
          t(label),
          textBox(name, (name) => update({ name }), { dir: "auto", maxlength: longest }),
        ),
        more,
        el("button", { class: "primary", disabled: isBusy }, t(verb)),
      );
    /** @type {[string, string][]} */
    const others = club.members
      .filter((each) => each.member !== member)
      .map((each) => [each.member, memberLine(club, each.member)]);
    const find = (/** @type {string} */ id) => club.members.find((each) => each.member === id);
    /** @param {string} other whose name goes in the box, unless he has typed one there */
    const choose = (other) => {
      const isUntouched = name === find(into || member)?.name;
      update({ into: other, name: isUntouched ? (find(other || member)?.name ?? "") : name });
    };
    const merging = others.length > 0 && [
      field(t("club.same_as"), select([["", "–"], ...others], into, choose)),
      into && el("p", { class: "fine" }, t("club.merge_about")),
    ];
    const content = {
      invite:
        server &&
        invitation(`/c/${id}`, server, t("club.invite_about"), (url) => copyLink(url).then(tell)),
      rename_club: naming("club.name", "app.save", { type: "rename_club", name }),
      new_season: [
        el("p", {}, t("club.new_season_about")),
        naming("season.name", "club.new_season", { type: "new_season", name }),
      ],
      member: [
        el("p", { class: "fine" }, memberLine(club, member)),
        into
          ? naming(
              "standings.player",
              "club.merge",
              { type: "merge", member, into, name },
              24,
              merging,
            )
          : naming("standings.player", "app.save", { type: "rename", member, name }, 24, merging),
        find(member)?.merges.map(({ name, ...merge }) =>
          button(
            name ? t("club.separate_from", { name }) : t("club.separate"),
            () => send(club, { type: "separate", ...merge }),
            { key: merge.member, disabled: isBusy },
          ),
        ),
      ],
    };
    return (
      kind &&
      dialog(
        { title: kind === "invite" ? "invite.title" : `club.${kind}`, close },
        content[kind],
        toast(news),
      )
    );
  }

  update({});
  standing().then(
    ({ mayOpen }) => update({ mayOpen }),
    () => {},
  );
  load();
  setInterval(() => document.hidden || load(), REFRESH);
  document.addEventListener("visibilitychange", () => document.hidden || load());
  addEventListener("pageshow", (event) => event.persisted && load());
}
