// Keeps the page in step with the channel, and sends what the person does.

import { startComposer } from "./composer.js";
import { element, morph } from "./dom.js";
import { timeText } from "./markdown.js";
import { findControl, menuOption, messageElement, optionsOf } from "./messages.js";

const byId = (id) => document.getElementById(id);
const words = await (await fetch("/words.json")).json();
let state = { locale: "en-US", person: sessionStorage.getItem("person") }; // each tab can be someone else
let watching = new AbortController();

function say(key, values = {}) {
  const message = words[state.locale]?.[key] ?? words["en-US"][key];
  return message.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

async function act(action, body) {
  byId("error").textContent = "";
  const request = { method: "POST", body: JSON.stringify({ person: state.person, place: state.place, ...body }) };
  const result = await fetch(`/api/${action}`, request).then(
    (response) => (response.ok ? response.json() : { error: "too_long" }),
    () => ({ error: "disconnected" }),
  );
  if (result.error) byId("error").textContent = say(result.error, result.values);
  if (result.posted) byId("scroller").scrollTop = 0; // the scroller is reversed, so 0 is its bottom
  if (result.form) openForm(result.form);
  return result;
}

function showFrame() {
  document.documentElement.lang = state.locale;
  document.title = `${state.person} · ${say("title")}`;
  byId("channel").textContent = `# ${state.channel}`;
  byId("line").placeholder = say("compose", state);
  byId("line").disabled = false; // until now, a line would have had no sender
  for (const menu of [byId("locale"), byId("server-locale")].filter((menu) => !menu.length)) {
    menu.append(...Object.entries(state.languages).map(([value, name]) => element("option", { value }, name)));
  }
  byId("locale").value = state.locale;
  byId("server-locale").value = state.server_locale;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = say(node.dataset.word, state);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label, state);
  const tabs = state.people.map((name) =>
    element("button", { "data-person": name, "aria-pressed": String(name === state.person) }, name),
  );
  morph(byId("people"), element("nav", { id: "people" }, tabs));
  const places = Object.entries(state.places).map(([id, name]) =>
    element("button", { "data-place": id, "aria-pressed": String(id === state.place) }, `# ${name}`),
  );
  morph(byId("places"), element("nav", { id: "places", class: "bar" }, places.length > 1 ? places : []));
}

function showMessages() {
  const list = byId("messages");
  const current = new Set(state.messages.map((message) => message.id));
  for (const node of [...list.children]) if (!current.has(node.dataset.id)) node.remove();
  state.messages.forEach((message, place) => {
    const node = list.children[place];
    const fresh = () => messageElement(message, { ...state, say });
    if (node?.dataset.id !== message.id) list.insertBefore(fresh(), node ?? null);
    else if (node.dataset.shown !== `${message.revision} ${state.locale}`) morph(node, fresh());
  });
}

async function watch(person, place = state.place) {
  watching.abort();
  const { signal } = (watching = new AbortController());
  for (let version = ""; !signal.aborted; ) {
    const query = new URLSearchParams({ version, ...(person && { person }), ...(place && { place }) });
    const next = await fetch(`/api/state?${query}`, { signal }).then((response) => response.json()).catch(() => null);
    if (signal.aborted) return;
    if (!next) {
      byId("error").textContent = say("disconnected");
      version = "";
      await new Promise((resume) => setTimeout(resume, 2000));
      continue;
    }
    if (version === "") {
      byId("error").textContent = "";
      byId("messages").replaceChildren();
    }
    state = next;
    version = state.version;
    showFrame();
    showMessages();
  }
}

function openSheet(title, ...content) {
  const close = element("button", { class: "round", "aria-label": say("close") }, "×");
  close.addEventListener("click", () => byId("sheet").close());
  byId("sheet").replaceChildren(element("div", {}, element("header", {}, element("b", {}, title), close), content));
  byId("sheet").showModal();
}

function openMenu(menu, press) {
  const { min_values: fewest = 1, max_values: most = 1 } = menu;
  const options = optionsOf(menu, state).map(menuOption);
  const done = element("button", { class: "button style-1", id: "choose" }, say("send"));
  const chosen = () => options.filter((node) => node.ariaPressed === "true").map((node) => node.dataset.value);
  const check = () => (done.disabled = chosen().length < fewest || chosen().length > most);
  const finish = (values) => {
    byId("sheet").close();
    press(values);
  };
  for (const node of options) {
    node.addEventListener("click", () => {
      node.ariaPressed = String(node.ariaPressed !== "true");
      if (most > 1) check();
      else finish(node.ariaPressed === "true" || fewest ? [node.dataset.value] : []);
    });
  }
  done.addEventListener("click", () => finish(chosen()));
  check();
  openSheet(menu.placeholder || say("choose"), options, most > 1 && done);
}

function openForm({ title, components }) {
  const fields = components.map(({ label, description, component: { custom_id, value, required, max_length } }) => {
    const input = element("input", { name: custom_id, value, required, maxlength: max_length, autocomplete: "off" });
    return element("label", {}, element("b", {}, label), element("small", {}, description), input);
  });
  const form = element("form", {}, fields, element("button", { class: "button style-1" }, say("send")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    byId("sheet").close();
    act("submit", { typed: Object.fromEntries(new FormData(form)) });
  });
  openSheet(title, form);
}

function beginCommand(command) {
  byId("line").value = `${command} `;
  byId("line").focus();
  byId("line").dispatchEvent(new Event("input"));
}

byId("messages").addEventListener("click", ({ target }) => {
  const id = target.closest(".message")?.dataset.id;
  const customId = target.closest("[data-custom-id]:enabled")?.dataset.customId;
  if (target.matches(".dismiss")) act("dismiss", { message: id });
  else if (target.matches(".command")) beginCommand(target.textContent);
  else if (target.matches(".picture")) openSheet("", target.cloneNode(), element("p", { class: "alt" }, target.alt));
  else if (customId) {
    const control = findControl(state.messages.find((message) => message.id === id).components, customId);
    const press = (values) => act("press", { message: id, custom_id: customId, values });
    if (target.closest(".select")) openMenu(control, press);
    else press();
  }
});

byId("sheet").addEventListener("click", ({ target }) => target === byId("sheet") && target.close());
byId("first-command").addEventListener("click", ({ target }) => act("send", { line: target.textContent }));
byId("people").addEventListener("click", ({ target }) => {
  if (!target.dataset.person) return;
  sessionStorage.setItem("person", (state.person = target.dataset.person));
  watch(state.person);
});
byId("places").addEventListener("click", ({ target }) => {
  if (target.dataset.place) watch(state.person, target.dataset.place);
});
for (const id of ["locale", "server-locale"]) {
  byId(id).addEventListener("change", () =>
    act("language", { locale: byId("locale").value, server_locale: byId("server-locale").value }),
  );
}

setInterval(() => {
  for (const node of document.querySelectorAll("time[data-style=R]")) {
    node.firstChild.data = timeText(node.dataset.seconds, "R", state.locale);
  }
}, 500);

startComposer(act);
watch(state.person);
