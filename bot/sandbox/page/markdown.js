// Discord's markdown, as elements. `view` gives the names behind mentions, the locale and the page's words.

import { element } from "./dom.js";

const UNITS = [["year", 31536000], ["month", 2592000], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

export function timeText(seconds, style, locale) {
  if (style !== "R") return new Date(seconds * 1000).toLocaleString(locale, TIME_STYLES[style]);
  const ahead = Math.round(seconds - Date.now() / 1000);
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(locale).format(Math.round(ahead / length), unit);
}

export function emoji({ id, name }) {
  if (!id) return element("span", { class: "emoji" }, name);
  return element("img", { class: "emoji", src: `/emojis/${id}.png`, alt: `:${name}:` });
}

export const link = (href, attributes, ...children) =>
  element("a", { href: /^https?:/.test(href) && href, target: "_blank", rel: "noreferrer", ...attributes }, children);

const mention = (text) => element("span", { class: "mention" }, text);
const wrap = (tag, attributes) => ([, inner], view) => element(tag, attributes, inline(inner, view));

const INLINE = [
  [/\\([^0-9A-Za-z\s])/uy, ([, character]) => character],
  [/(``?)(.*?[^`])\1(?!`)/sy, ([, , code]) => element("code", {}, code)],
  [/<a?:(\w+):(\d+)>/y, ([, name, id]) => emoji({ id, name })],
  [/<([@#])[!&]?(\d+)>/y, ([, sign, id], view) => mention(sign + (view.names[id] ?? view.say("unknown")))],
  [/<(\/[^:<>\n]+):\d+>/y, ([, command]) => element("button", { class: "mention command" }, command)],
  [
    /<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y,
    ([, seconds, style = "f"], view) =>
      element("time", { "data-seconds": seconds, "data-style": style }, timeText(seconds, style, view.locale)),
  ],
  [/\[((?:\\.|[^\]\\])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, ([, text, href], view) => link(href, {}, inline(text, view))],
  [/<(https?:\/\/[^\s>]+)>|https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, ([all, href = all]) => link(href, {}, href)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrap("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\.|[^*\\])+?)(?<!\s)\*(?!\*)/sy, wrap("em")],
  [/\b_((?:__|\\.|[^\\_])+?)_\b/sy, wrap("em")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrap("s")],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, wrap("span", { class: "spoiler", tabindex: 0 })],
  [/.[^\\`<[*_~|h]*/suy, ([plain]) => plain],
];

const BLOCKS = [
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, ([, code]) => element("pre", {}, code)],
  [/(#{1,3}) +(.+)\n?/y, ([, marks, text], view) => element(`h${marks.length + 2}`, {}, inline(text, view))],
  [/-# +(.+)\n?/y, wrap("small")],
  [/>>> (.+)/sy, ([, text], view) => element("blockquote", {}, markdown(text, view))],
  [/(?:> .*\n?)+/y, ([lines], view) => element("blockquote", {}, markdown(lines.replace(/^> /gm, ""), view))],
  [/ *[-*] +(.+)\n?/y, wrap("div", { class: "bullet" })],
  // Plain lines are taken together, since bold and the like may span them.
  [/(.+?)(?:\n(?=```|#{1,3} |-# |> |>>> | *[-*] )|$)/sy, wrap("p")],
];

// The last rule of each list matches anything, so the scan always moves on.
function scan(rules, text, view) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, build] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      at += match[0].length;
      nodes.push(build(match, view));
      break;
    }
  }
  return nodes;
}

const inline = (text, view) => scan(INLINE, text, view);
export const markdown = (text, view) => scan(BLOCKS, text, view);
