/** The story, and going back through it. */

import { frame, placesIn, showPicture } from "./board.js";
import { all, announce, on, one } from "./dom.js";
import { request } from "./server.js";

/** How many of the last posts are named to the server, which may have taken some back. */
const ANCHORS = 8;
const DRAW_AFTER_MS = 120;

const list = one("#posts", HTMLElement);
const scroller = one("#story .scroll", HTMLElement);
const slider = one("#slider", HTMLInputElement);
const past = one("#past", HTMLElement);
const news = one("#news", HTMLElement);
const unread = one("#unread", HTMLElement);
let drawing = 0;
/** @type {HTMLElement[]} The posts that have come since the news was last put away. */
let recent = [];

const posts = () => all(".post", list);
const inSight = () => scroller.clientHeight > 0;

/** The post whose position is on the map, if that is not the present one. */
export const shownPost = () => all("[aria-current]", list)[0];

/** @param {HTMLElement} [post] The present, if there is none. */
export function show(post) {
  const was = shownPost();
  was?.removeAttribute("aria-current");
  post?.setAttribute("aria-current", "true");
  past.hidden = !post;
  one("span", HTMLElement, past).textContent = post?.dataset.moment ?? "";
  setSlider();
  clearTimeout(drawing);
  if (post !== was) document.dispatchEvent(new Event("momentchanged"));
  if (!post) return;
  // A slider in motion passes many maps that nobody wants drawn.
  drawing = setTimeout(() => {
    showPicture(post.dataset);
    frame(placesIn(post.dataset.places));
  }, DRAW_AFTER_MS);
}

function setSlider() {
  const [every, post] = [posts(), shownPost()];
  slider.max = String(every.length);
  slider.valueAsNumber = post ? every.indexOf(post) : every.length;
  slider.ariaValueText = post ? one(".headline", HTMLElement, post).textContent : "Now";
}

/** @param {HTMLElement} [post] */
function scrollTo(post) {
  scroller.scrollTop = post ? post.offsetTop : scroller.scrollHeight;
}

/** @param {number} index */
function slideTo(index) {
  const post = posts()[Math.max(index, 0)];
  show(post);
  scrollTo(post);
}

/** Fetch the posts that are missing. False if that failed. */
export async function catchUp() {
  const known = posts().slice(-ANCHORS);
  const anchors = new URLSearchParams(known.map((post) => ["after", post.dataset.id ?? ""]));
  const page = await request(`story?${anchors}`);
  if (!page) return false;
  const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 200;
  const { after } = one("#posts", HTMLElement, page).dataset;
  const standing = posts().findIndex((post) => post.dataset.id === after) + 1;
  const dropped = posts().slice(standing);
  if (dropped.some((post) => post.ariaCurrent)) show();
  for (const post of dropped) post.remove();
  const fresh = all(".post", page);
  list.append(...fresh);
  setSlider();
  if (following && fresh.length && !shownPost()) scrollTo();
  tell(fresh, dropped[0]);
  return true;
}

/**
 * The small print that a post has gained, which has the dice.
 * @param {HTMLElement} post
 * @param {HTMLElement} [before] The same post, as it was earlier in the turn.
 */
function gained(post, before) {
  const [now = "", then = ""] = [post, before].map(
    (each) =>
      each &&
      all("[data-routine] > :not(:last-child)", each)
        .map((line) => line.textContent)
        .join(" · "),
  );
  return now.startsWith(then) ? now.slice(then.length).replace(/^ · /, "") : now;
}

/**
 * @param {HTMLElement[]} fresh
 * @param {HTMLElement} [replaced]
 */
function tell(fresh, replaced) {
  for (const post of fresh.slice(-3)) {
    for (const words of all("h3, [data-mattered]", post)) announce(words.textContent);
  }
  const [first] = fresh;
  if (!first) return;
  // Whoever has just played is shown his dice, without leaving his move.
  const dice = all("#note").length ? gained(first, replaced) : "";
  if (dice) announce(dice);
  if (inSight()) return;
  for (const post of fresh) post.classList.add("unread");
  unread.textContent = String(all(".unread", list).length);

  // The verdict leaves the map too small to share with the news.
  if (fresh.some((post) => post.dataset.kind === "verdict")) {
    news.hidden = true;
    document.dispatchEvent(new Event("mapcovered"));
    return;
  }
  recent = [...(news.hidden ? [] : recent.filter((post) => post.isConnected)), ...fresh];
  const notable = recent.filter(({ dataset }) => dataset.places || dataset.kind === "notice");
  // The first is how his own move went, which the computer's answer must not cover.
  const picks = [notable[0], gravest(notable.slice(1)), notable.at(-1) ?? recent.at(-1)];
  const shown = [...new Set(picks.flatMap((post) => post ?? []))];
  const withDice = dice && shown.length === 1 && shown[0] === first;
  const known = withDice && replaced && gist(replaced) === gist(first);
  one("b", HTMLElement, news).textContent = known ? "" : shown.map(gist).join("\n");
  one("small", HTMLElement, news).textContent = withDice ? dice : "";
  news.hidden = false;
  if (withDice) document.dispatchEvent(new Event("mapcovered"));
}

/**
 * The weightiest, or the latest of several.
 * @param {HTMLElement[]} among
 */
function gravest(among) {
  return [...among].sort((a, b) => Number(a.dataset.weight) - Number(b.dataset.weight)).at(-1);
}

/** @param {HTMLElement} post */
function gist(post) {
  const words = post.dataset.kind === "notice" ? "[data-mattered] > *" : "h3";
  return one(words, HTMLElement, post).textContent;
}

document.addEventListener("paneopened", () => {
  if (!inSight()) return show();
  const missed = all(".unread", list);
  if (missed.length) scrollTo(missed[0]);
  else if (!shownPost()) scrollTo();
  for (const post of missed) post.classList.remove("unread");
  unread.textContent = "";
  news.hidden = true;
});

on("click", "#window, #move", () => {
  news.hidden = true;
});
on("click", ".post", (post, { target }) => {
  if (target instanceof Element && !target.closest("details, .link, .rule, .button")) show(post);
});
on("click", "[data-go=now]", () => slideTo(Infinity));
on("click", "[data-go=earlier]", () => slideTo(slider.valueAsNumber - 1));
on("click", "[data-go=later]", () => slideTo(slider.valueAsNumber + 1));
slider.addEventListener("input", () => slideTo(slider.valueAsNumber));
setSlider();
document.fonts.ready.then(() => scrollTo());
