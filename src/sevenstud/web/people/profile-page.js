/** His name, clubs, games and devices; and the way in for a code. */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {ClubMade, Code, Profile, SignedIn} from "../shared/types.js" */
/** @import {Working} from "./screens.js" */
/** @typedef {{code: string, isSeat: boolean, leavesSeats?: boolean}} Offered */
/**
 * @typedef {object} Own
 * @property {Profile | Error | null} profile null while it loads
 * @property {string} name as typed
 * @property {string} clubName
 * @property {string} typedCode
 * @property {Offered | null} offered a code that he must agree to use
 * @property {Code | null} code for his other device
 * @property {{device: string | null} | null} signingOut
 * @typedef {Own & Working} State
 */

import { Refusal } from "../shared/api.js";
import { button, field, form, textBox } from "../shared/controls.js";
import { copyLink, dialog, toast, toaster } from "../shared/dialogs.js";
import { failure, page } from "../shared/frame.js";
import { recall, remember } from "../shared/memory.js";
import { createScreen, el } from "../shared/patch.js";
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
import { NAME_BOX } from "../shared/seating.js";
import { codeCard } from "../shared/sharing.js";
import { dateText, say, t } from "../shared/words.js";
import { AT_REST, clubRow, gameRow, scoreText, section, takeFragment, worker } from "./screens.js";

/** @type {Profile} */
const NOBODY = { name: null, is_owner: false, devices: [], games: [], clubs: [] };

export function showProfile() {
  const fragment = takeFragment();
  const linked = fragment.get("code") ?? fragment.get("seat");
  /** @type {State} */
  const initial = {
    ...AT_REST,
    profile: null,
    name: recall("name") ?? "",
    clubName: "",
    typedCode: "",
    offered: linked ? { code: linked, isSeat: fragment.has("seat") } : null,
    code: null,
    signingOut: null,
  };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, draw);
  const { update } = screen;
  const tell = toaster(update);
  const work = worker(screen, tell);

  async function load() {
    try {
      await linkEarlierTables();
      /** @type {Profile} */
      const profile = profileToken() ? await asProfile("/profile") : NOBODY;
      if (profile.name) remember("name", profile.name);
      update({ profile, name: profile.name ?? screen.state.name });
    } catch (error) {
      const isSignedOut = error instanceof Refusal && error.code === "bad_token";
      if (isSignedOut) tell(say("profile.signed_out"));
      update({ profile: isSignedOut ? NOBODY : /** @type {Error} */ (error) });
    }
  }

  /** @type {(path: string, body: object) => Promise<any>} */
  const post = async (path, body) => {
    await ensureProfile();
    return asProfile(path, body);
  };

  /** @param {Offered} offered */
  async function arrive(offered) {
    const answer = await useCode(offered.code, offered.leavesSeats ?? false).catch(
      (error) => error,
    );
    const mustAsk = answer instanceof Refusal && answer.code === "would_leave_seats";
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
      if (!(error instanceof Refusal && error.code === "bad_token")) throw error;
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

  /** @param {string | null} device */
  async function signOut(device) {
    update({ signingOut: null, profile: await asProfile("/profile/sign-out", { device }) });
  }

  /** @param {State} state */
  function draw(state) {
    const { profile, isBusy } = state;
    const note = toast(state.toast);
    if (!profile) return page("people");
    if (profile instanceof Error) return page("people", failure(profile, load));
    /** @type {(name: "name" | "clubName" | "typedCode", label: string, verb: string, submit: () => unknown, more: object) => Child} */
    const oneBox = (name, label, verb, submit, more) =>
      form(
        submit,
        { class: "row one-box" },
        field(
          t(label),
          textBox(state[name], (value) => update({ [name]: value }), {
            name,
            autocomplete: "off",
            ...more,
          }),
        ),
        el("button", { disabled: isBusy || !state[name].trim() }, t(verb)),
      );
    const offer = () => update({ offered: { code: state.typedCode, isSeat: false } });
    const games = [...profile.games].sort(
      (one, other) => Number(other.current) - Number(one.current),
    );
    const earlier = earlierProfiles().map(({ token, name }, place) =>
      el(
        "li",
        { key: String(place) },
        el("span", {}, name ? el("bdi", {}, name) : t("profile.nameless")),
        button(t("profile.switch_back"), () => work(() => goBackTo(token)), {
          class: "quiet",
          disabled: isBusy,
        }),
      ),
    );
    return page(
      "people",
      el("h1", {}, t("profile.title")),
      el("p", { class: "fine" }, t("profile.about")),
      oneBox("name", "form.name", "app.save", () => work(rename), NAME_BOX),
      oneBox("typedCode", "code.typed", "code.use", offer, {
        dir: "ltr",
        maxlength: 20,
        autocapitalize: "characters",
        spellcheck: "false",
      }),
      el("p", { class: "fine" }, t("code.where_from")),
      section(
        "profile.clubs",
        el(
          "ul",
          { class: "listing" },
          profile.clubs.map((club) => clubRow(club)),
        ),
        oneBox("clubName", "club.name", "club.start", () => work(startClub), {
          dir: "auto",
          maxlength: 40,
        }),
      ),
      section("profile.devices", devices(profile, state)),
      earlier.length > 0 && section("profile.earlier", el("ul", { class: "listing" }, earlier)),
      games.length > 0 &&
        section(
          "profile.games",
          el(
            "ul",
            { class: "listing" },
            games.map((game) => gameRow(game, game.scores[0] && scoreText(game, game.scores[0]))),
          ),
        ),
      profile.is_owner && el("a", { href: "/owner" }, t("owner.title")),
      openDialog(profile, state) ?? note,
    );
  }

  /**
   * @param {Profile} profile
   * @param {State} state
   */
  function devices({ devices }, { isBusy }) {
    const rows = devices.map(({ id, label, added, is_this }) =>
      el(
        "li",
        { key: id },
        el(
          "span",
          {},
          el("bdi", {}, label),
          el("small", {}, is_this ? t("profile.this_device") : dateText(added)),
        ),
        !is_this &&
          button(t("profile.sign_out"), () => update({ signingOut: { device: id } }), {
            class: "quiet",
          }),
      ),
    );
    const makeCode = () => work(async () => update({ code: await post("/profile/codes", {}) }));
    return [
      el("ul", { class: "listing" }, rows),
      button(t("code.other_device"), makeCode, { disabled: isBusy }),
      devices.length > 2 &&
        button(t("profile.sign_all_out"), () => update({ signingOut: { device: null } })),
    ];
  }

  /**
   * @param {Profile} profile
   * @param {State} state
   */
  function openDialog(profile, { offered, code, signingOut, isBusy, toast: news }) {
    const close = () => {
      update({ offered: null, code: null, signingOut: null });
      if (code) load();
    };
    /** @type {(label: string, job: () => Promise<unknown>) => Child} */
    const agree = (label, job) =>
      el(
        "div",
        { key: label, steady: label }, // A second tap must not answer the next question too.
        button(t(label), () => work(job), { class: "primary", disabled: isBusy }),
      );
    if (offered?.leavesSeats) {
      const seated = profile.games.filter((game) => game.status !== "ended");
      return dialog(
        { title: "code.seated_title", close },
        el("p", {}, t("code.seated")),
        el(
          "ul",
          { class: "listing" },
          seated.slice(0, 3).map((game) => gameRow(game)),
        ),
        agree("code.leave_and_use", () => arrive(offered)),
        toast(news),
      );
    }
    if (offered) {
      const isLost = !offered.isSeat && (profile.games.length > 0 || profile.clubs.length > 0);
      return dialog(
        { title: "code.title", close },
        el("p", {}, t(offered.isSeat ? "code.agree_seat" : "code.agree")),
        isLost && el("p", { class: "warning" }, t("code.replaces")),
        agree("code.use", () => arrive(offered)),
        toast(news),
      );
    }
    if (signingOut) {
      return dialog(
        { title: "profile.sign_out", close },
        el("p", {}, t("profile.sign_out_about")),
        agree("profile.sign_out", () => signOut(signingOut.device)),
        toast(news),
      );
    }
    const copy = (/** @type {string} */ url) => copyLink(url).then(tell);
    return (
      code &&
      dialog(
        { title: "code.other_device", close },
        codeCard(code, t("code.for_profile"), copy),
        toast(news),
      )
    );
  }

  update({});
  load();
}
