/** The hand for a screen reader: all that happens as it happens, and any part of it when asked. */
/** @import {FeltSeat} from "../shared/felt.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {Hand, StreetEvent} from "../shared/types.js" */
/** @import {Shown} from "./run-out.js" */
/** @import {State} from "./state.js" */
/** @typedef {{number: number, text: string}} Spoken */

import { cardName } from "../shared/cards.js";
import { button } from "../shared/controls.js";
import { clockwiseFrom, potOf } from "../shared/felt.js";
import { el } from "../shared/patch.js";
import {
  chanceText,
  eventWords,
  handNames,
  moveName,
  movesIn,
  nameIn,
  nameOf,
  potName,
} from "../shared/poker-terms.js";
import { isTurnedUp } from "../shared/seat.js";
import { listed, money, say, t, textOf } from "../shared/words.js";
import { onShow } from "./run-out.js";
import { isAsked, screen, update } from "./state.js";
import { mySeat } from "./view-facts.js";

const LINES_KEPT = 12;

/** @type {Set<string>} What has been said of the hand that is on show. */
let said = new Set();
/** @type {number | null} The player whose board was read last. */
let lastRead = null;

/** @param {Child[]} sentences */
function speak(sentences) {
  const texts = sentences.map(textOf).filter(Boolean);
  const text = texts.map((each) => each.replace(/\.?$/, ".")).join(" ");
  const { spoken } = screen.state;
  const number = (spoken.at(-1)?.number ?? 0) + 1;
  if (text) update({ spoken: [...spoken, { number, text }].slice(-LINES_KEPT) });
}

/** @param {State} state as it has just been drawn */
export function narrate(state) {
  const view = state.view && onShow(state.view, state.runOutStep);
  if (!view?.hand) return;
  const story = storyOf(view, view.hand, state);
  const fresh = [...story].filter(([key]) => !said.has(key));
  said = new Set(story.keys());
  speak(fresh.flatMap(([, tell]) => tell()));
}

/**
 * Each part of the hand so far, under a key that it keeps. The result is in the status line.
 * @type {(view: Shown, hand: Hand, state: State) => Map<string, () => Child[]>}
 */
function storyOf(view, hand, state) {
  /** @type {Map<string, () => Child[]>} */
  const story = new Map();
  const add = (/** @type {unknown[]} */ key, /** @type {() => Child[]} */ tell) =>
    story.set(JSON.stringify([hand.number, key]), tell);
  add([], () => [t("log.hand", { number: String(hand.number) })]);
  let street = 0;
  const moves = new Map(); // A long hand loses its first events, so their places are no key.
  for (const event of hand.events) {
    if (event.kind === "street") street = event.street;
    const key = JSON.stringify([street, event]);
    moves.set(key, (moves.get(key) ?? 0) + 1);
    add([key, moves.get(key)], () =>
      event.kind === "street"
        ? dealt(event, view, hand, state)
        : [eventWords(event, hand, view.settings)],
    );
  }
  for (const seat of view.seats) {
    const { player, chance } = seat;
    if (isTurnedUp(seat, hand)) add(["shown", player, hand.over], () => held(seat, hand));
    if (typeof chance === "number")
      add(["chance", player, hand.street], () => [
        t("log.move", { name: nameOf(seat), move: chanceText(chance) }),
      ]);
  }
  const { options } = view;
  if (options && isAsked(state)) {
    const offered = movesIn(options, hand, view.settings).map((move) =>
      moveName(move, view.settings),
    );
    add(["turn", view.turn], () => [t("read.choices", { moves: listed(offered) })]);
  }
  return story;
}

/** @param {string[]} codes */
const named = (codes) => codes.map(cardName).join(", ");

/**
 * Where people share a room, his down cards are read only when he asks.
 * @type {(event: StreetEvent, view: Shown, hand: Hand, state: State) => Child[]}
 */
function dealt({ street, cards, common }, view, hand, { showsOnlyMine }) {
  const me = mySeat(view);
  const down = me?.face_down.filter((place) =>
    street === 3 ? place < street : place === street - 1,
  );
  const own = down?.flatMap((place) => me?.cards[place] ?? []).filter((code) => code !== "??");
  return [
    t(`street.${street}`),
    own?.length
      ? showsOnlyMine
        ? t("read.covered")
        : t("read.own_down", { cards: named(own) })
      : null,
    ...cards.map(({ player, card }) =>
      player === view.you
        ? t("read.own_up", { cards: cardName(card) })
        : t("log.move", { name: nameIn(hand, player), move: cardName(card) }),
    ),
    common && t("log.move", { name: t("felt.common"), move: cardName(common) }),
  ];
}

/** @param {FeltSeat} seat */
function faces({ cards, face_down }) {
  const known = (/** @type {boolean} */ isDown) =>
    named(cards.filter((code, place) => code !== "??" && face_down.includes(place) === isDown));
  return { down: known(true), up: known(false) };
}

/** @type {(seat: FeltSeat, hand: Hand) => Child[]} */
function held(seat, hand) {
  const { down, up } = faces(seat);
  const cards = [down, up].filter(Boolean).join(", ");
  return [
    t("log.move", { name: nameOf(seat), move: cards }),
    ...Object.values(handNames(hand, seat)),
  ];
}

/** @type {(seat: FeltSeat, view: Shown) => Child[]} */
const chipsOf = ({ stack, bet, all_in }, { settings }) => [
  bet > 0 && t("read.bet", { amount: money(bet, settings) }),
  all_in ? t("move.all_in") : t("read.stack", { amount: money(stack ?? 0, settings) }),
];

/** @param {Shown} view */
const opponents = ({ you, seats }) =>
  clockwiseFrom(you, seats).filter(
    (seat) => seat.player !== you && seat.cards.length && !seat.folded,
  );

/** @type {Record<string, [key: string, read: (view: Shown, hand: Hand) => Child[]]>} */
const READINGS = {
  hand: [
    "H",
    (view, hand) => {
      const me = mySeat(view);
      if (!me?.cards.length) return [t("read.no_cards")];
      const { down, up } = faces(me);
      return [
        me.folded && t("did.fold"),
        down && t("read.own_down", { cards: down }),
        t("read.own_up", { cards: up }),
        hand.common && t("log.move", { name: t("felt.common"), move: cardName(hand.common) }),
        ...Object.values(handNames(hand, me)),
        ...chipsOf(me, view),
      ];
    },
  ],
  boards: [
    "B",
    (view, hand) => [
      ...opponents(view).flatMap((seat) => held(seat, hand)),
      hand.dead.length > 0 && t("log.move", { name: t("felt.dead"), move: named(hand.dead) }),
    ],
  ],
  next: [
    "N",
    (view, hand) => {
      const seats = opponents(view);
      const seat = seats[(seats.findIndex(({ player }) => player === lastRead) + 1) % seats.length];
      lastRead = seat?.player ?? null;
      return seat ? [...held(seat, hand), ...chipsOf(seat, view)] : [];
    },
  ],
  pot: [
    "P",
    (view, { pots, street }) => {
      const amount = (/** @type {number} */ chips) => money(chips, view.settings);
      const parts = pots.map((pot, place) =>
        t("log.move", { name: potName(place, pots.length), move: amount(pot.amount) }),
      );
      return [
        t("log.move", { name: t("pot.only"), move: amount(potOf(view)) }),
        ...(parts.length > 1 ? parts : []),
        t(`street.${street}`),
        view.options?.to_call ? t("read.to_call", { amount: amount(view.options.to_call) }) : null,
      ];
    },
  ],
};

/** @type {(view: Shown, state: State) => Child} */
export function narration(view, { spoken }) {
  const buttons = Object.entries(READINGS).map(([name, [key, read]]) =>
    button(
      t(`read.${name}`),
      () => speak(view.hand ? read(view, view.hand) : [t("read.no_hand")]),
      {
        "aria-keyshortcuts": `Alt+${key}`,
      },
    ),
  );
  const lines = spoken.map(({ number, text }) => el("p", { key: number }, text));
  return el(
    "section",
    { class: "narration", "aria-label": say("read.title") },
    el("div", { class: "readings" }, buttons),
    el("div", { class: "unseen", role: "log", "aria-live": "polite" }, lines),
  );
}
