// The playground: every change becomes one request that holds the whole link.

import { download } from "../download";
import { type Crash, Engine } from "../engine";
import { Editor } from "./editor";
import type { Fields, Message, Opened, Wish } from "./messages";
import * as page from "./page";
import { button, element, field, menu, part } from "./page";

const PAUSE_IN_TYPING = 200;
/** Browsers refuse to have their address changed many times a second. */
const PAUSE_BEFORE_ADDRESS = 400;

const engine = new Engine<Message>(new URL("worker.js", import.meta.url), "playground", receive);
const input = element("input", HTMLTextAreaElement);
const isCompact = new URLSearchParams(location.search).has("compact");
const editor = new Editor(part("editor"), isCompact, {
  edited(editedLine) {
    menu("example").selectedIndex = 0;
    changeRun({ editedLine }, PAUSE_IN_TYPING);
  },
  clicked: (clickedLine) => ask({ clickedLine }),
});

let opened: Opened | undefined;
/** The link's fields that have no control of their own. */
let unseen: { time?: string; longer?: string; step?: string } = {};
let fragment = "";
let newest = 0;
/** Where in memory the value lies that was last asked about. */
let askedAbout = "";
let typing: ReturnType<typeof setTimeout> | undefined;
let addressing: ReturnType<typeof setTimeout> | undefined;

function ask(wish: Wish = {}): void {
  clearTimeout(typing);
  if (!opened) return;
  const chosen = Object.keys(opened.choices).map((name) => [name, menu(name).value]);
  // Only Mini has other rules.
  const isMini = document.body.classList.toggle("mini", menu("language").value === "mini");
  if (isMini) chosen.push(["rules", page.chosenRules()]);
  const link = { ...unseen, ...Object.fromEntries(chosen), input: input.value, code: editor.text };
  editor.setLanguage(link.language);
  part("why").hidden = true;
  page.say("notice", "");
  document.body.classList.add("busy");
  engine.send({ type: "ask", id: ++newest, link, ...wish });
}

/** The steps of the old run mean nothing in the new one. */
function changeRun(wish: Wish = {}, pause = 0): void {
  unseen = { time: unseen.time };
  newest++;
  document.body.classList.add("busy");
  clearTimeout(typing);
  typing = setTimeout(() => ask(wish), pause);
}

function goTo(step: number): void {
  const total = Number(field("slider").max);
  const number = Math.min(Math.max(Math.round(step) || 1, 1), total);
  unseen.step = String(number);
  page.moveSlider({ number, total });
  ask();
}

function fillIn(link: Fields): void {
  const { time = String(Math.floor(Date.now() / 1000)), longer, step } = link;
  unseen = { time, longer, step };
  for (const name of Object.keys(opened?.choices ?? {})) menu(name).value = link[name] ?? "";
  page.chooseRules(link.rules ?? "");
  input.value = link.input ?? "";
  editor.text = link.code ?? "";
}

function load(link: Fields): void {
  fillIn(link);
  ask();
}

function writeAddress(): void {
  clearTimeout(addressing);
  if (fragment && !isCompact) history.replaceState(null, "", `#${fragment}`);
}

function refuse(sentence: string): void {
  page.say("notice", sentence);
  page.setStale(true);
  document.body.classList.remove("busy");
}

function receive(message: Message | Crash): void {
  if (message.type === "opened") {
    if (!opened) {
      opened = message;
      page.fillMenus(message);
      // If the link is refused, there is still an empty page to type in.
      fillIn({ ...message.examples[0]?.link, code: "" });
    }
    menu("example").selectedIndex = 0;
    if (message.link) load(message.link);
  } else if (message.type === "link") {
    fragment = message.fragment;
    page.showLinks(fragment);
    clearTimeout(addressing);
    addressing = setTimeout(writeAddress, PAUSE_BEFORE_ADDRESS);
  } else if (message.type === "ran") {
    page.showRun(message);
    editor.underline(message.problems);
    editor.markRunning(null);
  } else if (message.type === "step") {
    page.showStep(message);
    editor.markRunning(message.place);
    // An answer that is already out of date must not pull the slider back.
    if (message.id !== newest) return;
    unseen.step = String(message.number);
    page.moveSlider(message);
  } else if (message.type === "stepless") {
    page.showNoStep(message.sentence);
  } else if (message.type === "why") {
    page.showWhy(message, (step) => {
      field("slider").focus();
      goTo(step);
    });
  } else if (message.type === "svg") {
    download(`step-${unseen.step}.svg`, message.text);
  } else if (message.type === "done") {
    if (message.id === newest) document.body.classList.remove("busy");
  } else {
    // The last link that was made is not of what the page now holds.
    if (message.type === "refused") button("share").disabled = true;
    refuse(message.sentence);
  }
}

function open(): void {
  clearTimeout(addressing);
  clearTimeout(typing);
  engine.send({ type: "stop" });
  engine.send({ type: "open", fragment: location.hash.slice(1) });
}

function type(line: string): void {
  input.value += `${/[^\n]$/.test(input.value) ? "\n" : ""}${line}\n`;
  field("answer").value = "";
  changeRun();
}

function askWhy({ target }: Event): void {
  const why = target instanceof Element && target.closest<HTMLElement>("[data-at]")?.dataset.at;
  if (!why) return;
  askedAbout = why;
  ask({ why });
}

function closeWhy(): void {
  part("why").hidden = true;
  const value = part("picture").querySelector<HTMLElement>(`[data-at="${askedAbout}"]`);
  (value ?? field("slider")).focus();
}

const onClick: Record<string, () => void> = {
  first: () => goTo(1),
  back: () => goTo(field("slider").valueAsNumber - 1),
  next: () => goTo(field("slider").valueAsNumber + 1),
  last: () => goTo(Infinity),
  stop: () => engine.send({ type: "stop" }),
  save: () => ask({ svg: true }),
  share: () => element("sharing", HTMLDialogElement).showModal(),
  "show-settings": () => {
    const toggle = part("show-settings");
    toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
  },
  "show-rules": () => page.showRules(part("show-rules").ariaExpanded !== "true"),
  "end-input": () => type("^D"),
  "close-why": closeWhy,
  longer: () => {
    unseen = { time: unseen.time, longer: String(Math.min(Number(unseen.longer ?? 0) + 1, 99)) };
    ask();
  },
};
for (const [id, act] of Object.entries(onClick)) part(id).onclick = act;
for (const id of ["address", "frame"]) {
  part(`copy-${id}`).onclick = () => {
    field(id).select();
    // A site served without HTTPS has no clipboard, and the text is then left selected.
    void navigator.clipboard?.writeText(field(id).value);
  };
}
for (const id of ["language", "layout", "by"]) menu(id).onchange = () => changeRun();
for (const id of ["view", "flip"]) menu(id).onchange = () => ask();
part("rules").onchange = () => changeRun();
menu("example").onchange = () => {
  const example = opened?.examples[menu("example").selectedIndex - 1];
  if (!example) return;
  // Back then returns to what was in the editor.
  writeAddress();
  history.pushState(null, "");
  load(example.link);
};
input.oninput = () => changeRun({}, PAUSE_IN_TYPING);
field("slider").oninput = () => goTo(field("slider").valueAsNumber);
field("number").onchange = () => goTo(field("number").valueAsNumber);
part("prompt").onsubmit = (event) => {
  event.preventDefault();
  type(field("answer").value);
};
part("picture").onclick = askWhy;
part("picture").onkeydown = (event) => {
  if (event.key === "Enter") askWhy(event);
};
part("why").onkeydown = (event) => {
  if (event.key === "Escape") closeWhy();
};
window.onpopstate = open;
document.body.classList.toggle("compact", isCompact);
open();
