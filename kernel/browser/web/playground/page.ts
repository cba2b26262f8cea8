// Putting answers into the page. Only a picture, which Rust has escaped, goes in as HTML.

import type { Opened, Ran, Step, Why } from "./messages";

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return found;
}

export const part = (id: string) => element(id, HTMLElement);
export const field = (id: string) => element(id, HTMLInputElement);
export const button = (id: string) => element(id, HTMLButtonElement);
export const menu = (id: string) => element(id, HTMLSelectElement);

const TITLES: Record<string, string> = { c: "C", mini: "Mini" };
/** What the report of the run's error says after its sentence. */
let details: string[] = [];

function made(tag: string, text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Sentences quote code in backticks. */
export function say(id: string, sentence: string): void {
  const pieces = sentence.split("`").map((text, index) => (index % 2 ? made("code", text) : text));
  part(id).replaceChildren(...pieces);
}

export function fillMenus({ choices, rules, examples }: Opened): void {
  for (const [name, words] of Object.entries(choices)) {
    menu(name).replaceChildren(...words.map((word) => new Option(TITLES[word] ?? word, word)));
  }
  const labels = rules.map(({ name, values }) => {
    const select = Object.assign(document.createElement("select"), { id: `rule-${name}`, name });
    select.append(...values.map((value) => new Option(value)));
    const label = made("label", `${name} `);
    label.append(select);
    return label;
  });
  part("rules").replaceChildren(...labels);
  const names = ["Examples", ...examples.map(({ name }) => name)];
  menu("example").replaceChildren(...names.map((name) => new Option(name)));
}

const ruleMenus = () => [...part("rules").querySelectorAll("select")];

/** Those that are not the defaults, as a link has them. */
export function chosenRules(): string {
  const changed = ruleMenus().filter((select) => select.selectedIndex > 0);
  return changed.map(({ name, value }) => `${name}=${value}`).join(",");
}

/** Rules that are not the defaults start in sight. */
export function chooseRules(field: string): void {
  const chosen = new URLSearchParams(field.replaceAll(",", "&"));
  for (const select of ruleMenus()) {
    select.selectedIndex = 0;
    select.value = chosen.get(select.name) ?? select.value;
  }
  if (field) showRules(true);
}

export function showRules(isShown: boolean): void {
  part("rules").hidden = !isShown;
  part("show-rules").ariaExpanded = String(isShown);
}

export function showRun({ ending, status, transcript, error }: Ran): void {
  const items = transcript.map(({ kind, text }) => {
    if (kind !== "drawn") return made("span", text, kind);
    return Object.assign(document.createElement("div"), { innerHTML: text });
  });
  const [sentence, ...rest] = error?.split("\n") ?? [];
  details = rest;
  if (sentence) items.push(made("span", sentence, "error"));
  if (status) items.push(made("span", `The program exited with status ${status}.`, "noted"));
  part("output").replaceChildren(...items);
  for (const [id, when] of Object.entries({ prompt: "needs-input", "cut-short": "cut-short" })) {
    if (ending !== when && part(id).contains(document.activeElement)) part("output").focus();
    part(id).hidden = ending !== when;
  }
  part("output").scrollTop = part("output").scrollHeight;
}

/** Quoted code must stay over its marks, and all else may wrap. */
function showReport(id: string, lines: string[]): void {
  const row = (line: string) => made("div", line, /^[ \d]*\|/.test(line) ? "" : "wrapping");
  part(id).replaceChildren(...lines.map(row));
}

export function showStep(step: Step): void {
  say("sentence", step.sentence);
  part("sentence").classList.toggle("error", step.isFault);
  showReport("refusal", []);
  showReport("fault", step.number === step.total ? details : []);
  part("printed").textContent = step.printed.trimEnd().split("\n").slice(-2).join("\n");
  part("total").textContent = step.total.toLocaleString("en");
  part("picture").innerHTML = step.html;
  for (const value of part("picture").querySelectorAll<HTMLElement>("[data-at]")) {
    value.tabIndex = 0;
    value.title = "Why does it hold this?";
  }
  part("picture").dataset.step = String(step.number);
  setStale(false);
}

export function showNoStep(sentence: string): void {
  say("sentence", sentence);
  part("sentence").classList.toggle("error", details.length > 0);
  showReport("refusal", details);
  setStale(true);
}

export function moveSlider({ number, total }: Pick<Step, "number" | "total">): void {
  for (const control of [field("slider"), field("number")]) {
    control.max = String(total);
    control.value = String(number);
  }
}

/** While there is no run to step through, the last picture stays, greyed out. */
export function setStale(isStale: boolean): void {
  element("controls", HTMLFieldSetElement).disabled = isStale;
  button("save").disabled = isStale;
  part("picture").classList.toggle("stale", isStale);
  part("picture").inert = isStale;
  if (isStale) for (const id of ["printed", "fault"]) part(id).textContent = "";
}

export function showWhy({ sentence, writes }: Why, goTo: (step: number) => void): void {
  say("why-sentence", sentence);
  const rows = writes.map(({ step, line, code, value }) => {
    const jump = made("button", `step ${step.toLocaleString("en")}`);
    jump.onclick = () => goTo(step);
    const row = document.createElement("li");
    row.append(jump, " ", made("code", value), ` from line ${line}: `, made("code", code));
    return row;
  });
  part("writes").replaceChildren(...rows);
  part("why").hidden = false;
  part("why").focus();
}

export function showLinks(fragment: string): void {
  const address = (search: string) => new URL(`${location.pathname}${search}#${fragment}`, origin);
  const frame = Object.assign(document.createElement("iframe"), {
    src: address("?compact").href,
    title: "A program's memory, step by step",
    width: "100%",
    height: "480",
  });
  button("share").disabled = false;
  field("address").value = address("").href;
  field("frame").value = frame.outerHTML;
  element("whole", HTMLAnchorElement).href = address("").href;
}
