// A message and its components, as elements.

import { element } from "./dom.js";
import { emoji, link, markdown } from "./markdown.js";

const EPHEMERAL = 1 << 6;
const LOADING = 1 << 7;
const MENU_SOURCES = { 5: ["members", "@"], 6: ["roles", "@"], 8: ["places", "#"] };

// The page's own server has every attachment under the same path.
const local = (url) => new URL(url).pathname;
const text = (content, view) => element("div", { class: "text" }, markdown(content, view));
const face = (item) => [item.emoji && emoji(item.emoji), item.label && element("span", {}, item.label)];

function picture({ url, width, height }, alt) {
  return element("img", { class: "picture", src: local(url), width, height, alt: alt ?? "" });
}

function download(url, name, size) {
  const anchor = element("a", { href: local(url), download: name }, name);
  return element("div", { class: "file" }, anchor, element("small", {}, `${(size / 1024).toFixed(2)} KB`));
}

function button(item) {
  const style = `button style-${item.style}`;
  if (item.url) return link(item.url, { class: style }, face(item), "↗");
  return element("button", { class: style, "data-custom-id": item.custom_id, disabled: item.disabled }, face(item));
}

// A menu of people, roles or channels has no options of its own.
export function optionsOf(menu, view) {
  if (menu.options) return menu.options;
  const chosen = new Set(menu.default_values?.map(({ id }) => id));
  const [source, sign] = MENU_SOURCES[menu.type];
  return Object.entries(view[source]).map(([id, name]) => ({ value: id, label: sign + name, default: chosen.has(id) }));
}

function select(item, view) {
  const chosen = optionsOf(item, view).filter((option) => option.default);
  const shown = chosen.length ? chosen.map(face) : element("span", { class: "muted" }, item.placeholder || view.say("choose"));
  const attributes = { "data-custom-id": item.custom_id, "aria-haspopup": "dialog", disabled: item.disabled };
  return element("button", { class: "select", ...attributes }, shown);
}

function container(item, view) {
  const made = element("div", { class: "container" }, parts(item.components, view));
  if (Number.isInteger(item.accent_color)) {
    made.style.setProperty("--accent", `#${item.accent_color.toString(16).padStart(6, "0")}`);
  }
  return made;
}

const PARTS = {
  1: (item, view) => element("div", { class: "row" }, parts(item.components, view)),
  2: button,
  3: select,
  5: select,
  6: select,
  8: select,
  9: (item, view) =>
    element("div", { class: "section" }, element("div", {}, parts(item.components, view)), parts([item.accessory], view)),
  10: (item, view) => text(item.content, view),
  11: (item) => picture(item.media, item.description),
  12: (item) => element("div", { class: "gallery" }, item.items.map((one) => picture(one.media, one.description))),
  13: (item) => download(item.file.url, item.name, item.size),
  14: (item) => element("hr", { class: `spacing-${item.spacing ?? 1} ${item.divider === false ? "blank" : ""}` }),
  17: container,
};

const parts = (items, view) => items.map((item) => PARTS[item.type](item, view));
const attachment = (file) => (file.width ? picture(file, file.description) : download(file.url, file.filename, file.size));

export function findControl(items, customId) {
  for (const item of items) {
    const inner = [...(item.components ?? []), ...(item.accessory ? [item.accessory] : [])];
    const found = item.custom_id === customId ? item : findControl(inner, customId);
    if (found) return found;
  }
}

export function menuOption(option) {
  const attributes = { class: "choice", "data-value": option.value, "aria-pressed": String(Boolean(option.default)) };
  return element("button", attributes, element("b", {}, face(option)), element("small", {}, option.description));
}

export function messageElement(message, view) {
  const { author, interaction, flags } = message;
  const name = author.global_name;
  const sent = new Date(message.timestamp).toLocaleTimeString(view.locale, { timeStyle: "short" });
  const used = interaction && view.say("used", { name: interaction.user.global_name, command: interaction.name });
  const dismiss = element("button", { class: "dismiss" }, view.say("dismiss"));
  const classes = ["message", flags & EPHEMERAL && "ephemeral", message.pinged && "pinged"].filter(Boolean).join(" ");
  return element(
    "article",
    { class: classes, "data-id": message.id, "data-shown": `${message.revision} ${view.locale}` },
    used && element("small", { class: "used" }, used),
    element("div", { class: `avatar ${author.bot ? "bot" : `person-${view.people.indexOf(name)}`}` }, name[0]),
    element(
      "div",
      { class: "body" },
      element(
        "div",
        { class: "author" },
        element("b", {}, name),
        author.bot && element("span", { class: "badge" }, view.say("app")),
        element("small", {}, sent),
      ),
      flags & LOADING && element("div", { class: "muted" }, view.say("thinking", { name })),
      message.content && text(message.content, view),
      message.attachments.map(attachment),
      parts(message.components, view),
      flags & EPHEMERAL && element("small", {}, view.say("only_you"), " · ", dismiss),
    ),
  );
}
