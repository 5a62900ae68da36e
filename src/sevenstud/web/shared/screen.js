/**
 * What every screen has: one state, which is drawn afresh at each change.
 *
 * A page shows one screen for as long as it is open. So the screen is a constant of its module, and
 * what can be done there are plain functions that call its `update`.
 *
 * @typedef {object} Common
 * @property {boolean} isBusy whether a job is waiting for the server
 * @property {number} jobs how many have begun
 * @property {string | null} toast
 */
/** @import {Child, Markup} from "./patch.js" */

import { isWaitingForStudy } from "./api.js";
import { copy } from "./browser.js";
import { button } from "./controls.js";
import { el, patchBody } from "./patch.js";
import { followWarmingUp, warmingUpNote } from "./warming-up.js";
import { say, t } from "./words.js";

const TOAST_LASTS = 4500; // ms

/** @template {object} Own */
export class Screen {
  /** @type {(state: Own & Common) => Markup | null} */
  #draw = () => null;
  /** @type {(state: Own & Common) => void} */
  #afterDrawing = () => {};
  #isDrawing = false;
  #running = 0;
  #toastTimer = 0;

  /** @param {Own} own */
  constructor(own) {
    /** @type {Own & Common} */
    this.state = { ...own, isBusy: false, jobs: 0, toast: null };
  }

  /**
   * @param {(state: Own & Common) => Markup | null} draw returns the body, and does nothing else
   * @param {(state: Own & Common) => void} afterDrawing
   */
  show(draw, afterDrawing = () => {}) {
    this.#draw = draw;
    this.#afterDrawing = afterDrawing;
    this.redraw();
    followWarmingUp(this.redraw);
  }

  /**
   * It draws at once, as a hidden tab gets no animation frames.
   * @param {Partial<Own> | Partial<Common>} changes
   */
  update = (changes) => {
    this.state = { ...this.state, ...changes };
    if (this.#isDrawing) return; // A change of focus can call this from within a drawing.
    this.#isDrawing = true;
    try {
      for (let drawn = null; drawn !== this.state; ) {
        drawn = this.state;
        const body = this.#draw(drawn);
        body?.children.push(warmingUpNote(isWaitingForStudy()));
        if (body) patchBody(withToast(body, drawn.toast));
        this.#afterDrawing(drawn);
      }
    } finally {
      this.#isDrawing = false;
    }
  };

  /** For a change in what the browser or another module keeps. */
  redraw = () => this.update({});

  /** @param {unknown} news an error or some words, to show for a moment */
  tell = (news) => {
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => this.update({ toast: null }), TOAST_LASTS);
    this.update({ toast: news instanceof Error ? news.message : String(news) });
  };

  /** @param {string} text */
  copyAndTell = async (text, done = "invite.copied") =>
    this.tell(say((await copy(text)) ? done : "invite.copy_by_hand"));

  /** @param {() => Promise<unknown>} job which runs beside any others, and may fail */
  whileBusy = async (job) => {
    this.#running++;
    this.update({ isBusy: true, jobs: this.state.jobs + 1 });
    try {
      await job();
    } finally {
      this.update({ isBusy: --this.#running > 0 });
    }
  };

  /** @param {() => Promise<unknown>} job which is dropped if another is running, and told if it fails */
  work = async (job) => {
    if (!this.state.isBusy) await this.whileBusy(job).catch(this.tell);
  };

  /** @type {(label: string, job: () => Promise<unknown>, look?: string) => Markup} */
  workButton = (label, job, look) =>
    button(t(label), () => this.work(job), {
      key: label,
      class: look,
      disabled: this.state.isBusy,
    });
}

/**
 * A dialog covers all else, so the toast goes in the topmost.
 * @param {Markup} body
 * @param {string | null} text
 */
function withToast(body, text) {
  if (!text) return body;
  const toast = el("div", { key: "toast", class: "toast", role: "alert" }, text);
  (dialogsIn(body).at(-1) ?? body).children.push(toast);
  return body;
}

/** @type {(child: Child) => Markup[]} the box that holds the content of each */
function dialogsIn(child) {
  if (!child || typeof child === "string") return [];
  if (Array.isArray(child)) return child.flatMap(dialogsIn);
  return child.tag === "dialog"
    ? /** @type {Markup[]} */ (child.children)
    : dialogsIn(child.children);
}
