// Replaces each stepper's few stored steps with real controls and one step, drawn from its data.
// See ../embedding.rs for what a script here may not do.

/** @typedef {[x: number, y: number, width: number, height: number]} Box */
/** @typedef {[parts: number[][], focus: Box | null]} Step */
/** @typedef {{blank: string, width: number, pieces: string[], steps: Step[]}} Data */

const PLAY_MILLISECONDS = 700;

const CONTROLS =
  '<div class="stackbook-controls"><button type="button">Back</button>' +
  '<button type="button">Next</button><button type="button">Play</button>' +
  '<input type="range" min="0" aria-label="Step"></div>';

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
const all = (root, selector) => Array.from(root.querySelectorAll(selector));

// Scrolls as little as will show a box of the content, or else its top left corner.
/** @type {(scroller: HTMLElement, box: Box) => void} */
const reveal = (scroller, [x, y, width, height]) => {
  /** @type {(at: number, start: number, length: number, room: number) => number} */
  const nearest = (at, start, length, room) => {
    const margin = Math.max(0, Math.min(24, (room - length) / 2));
    return Math.min(start - margin, Math.max(at, start + length + margin - room));
  };
  scroller.scrollTo(
    nearest(scroller.scrollLeft, x, width, scroller.clientWidth),
    nearest(scroller.scrollTop, y, height, scroller.clientHeight),
  );
};

// Gives a function that makes a box hold the numbered pieces. Those that it has already are left
// alone, so the browser lays out only what is new.
/** @type {(box: HTMLElement, pieces: string[]) => (numbers: number[]) => void} */
const makeFiller = (box, pieces) => {
  /** @type {{number: number, nodes: ChildNode[]}[]} */
  let held = [];
  const parser = document.createElement("div");
  return (numbers) => {
    const spare = held;
    held = numbers.flatMap((number) => {
      const found = spare.findIndex((piece) => piece.number === number);
      if (found !== -1) return spare.splice(found, 1);
      parser.innerHTML = pieces[number] ?? "";
      return [{ number, nodes: Array.from(parser.childNodes) }];
    });
    for (const node of spare.flatMap((piece) => piece.nodes)) node.remove();
    let next = box.firstChild;
    for (const node of held.flatMap((piece) => piece.nodes)) {
      if (node === next) next = node.nextSibling;
      else box.insertBefore(node, next);
    }
  };
};

// The one step in the document. It gives a function that draws another in its place.
/** @type {(stage: HTMLElement, data: Data) => (index: number) => void} */
const makePage = (stage, { width, pieces, steps }) => {
  const names = ["sentence > div", "source-name", "source", "output", "scene"];
  const parts = names.map((name) => all(stage, ".stackbook-".concat(name))[0]);
  const [sentence, , source, output, scene] = parts;
  const [memory, viewport] = all(stage, ".stackbook-memory, .stackbook-window");
  const fillers = parts.map((part) => part && makeFiller(part, pieces));
  sentence?.setAttribute("aria-live", "polite");
  sentence?.setAttribute("aria-atomic", "true");
  for (const listing of [source, output]) listing?.setAttribute("tabindex", "0");

  return (index) => {
    const [contents, focus] = steps[index] ?? [];
    if (!contents || !memory || !viewport || !scene) return;
    for (const [at, fill] of fillers.entries()) fill?.(contents[at] ?? []);
    stage.classList.toggle("stackbook-stacked", memory.offsetLeft === 0);
    stage.style.setProperty("--above", String(memory.offsetTop).concat("px"));
    const [running] = all(stage, ".stackbook-running");
    if (source && running) {
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = running;
      source.scrollLeft = 0;
      reveal(source, [offsetLeft, offsetTop, offsetWidth, offsetHeight]);
    }
    output?.scrollTo(0, output.scrollHeight);
    const scale = scene.offsetWidth / width;
    if (focus) reveal(viewport, /** @type {Box} */ (focus.map((length) => length * scale)));
  };
};

// The browser's Find sees only the step that is drawn, so it is given the titles of the others.
/** @type {(stage: HTMLElement, data: Data, go: (index: number) => void) => void} */
const letStepsBeFound = (stage, { pieces, steps }, go) => {
  const titles = stage.appendChild(document.createElement("div"));
  titles.className = "stackbook-titles";
  steps.forEach(([parts], index) => {
    const title = titles.appendChild(document.createElement("div"));
    const hide = () => title.setAttribute("hidden", "until-found");
    title.textContent = pieces[parts[0]?.[0] ?? 0]?.match(/Step [^:]+/)?.[0] ?? "";
    title.addEventListener("beforematch", () => {
      go(index);
      setTimeout(hide, 100);
    });
    hide();
  });
};

// The step that a key asks for, or undefined if the key is not the stepper's.
/** @type {(event: KeyboardEvent, root: HTMLElement, at: number, last: number) => number | undefined} */
const stepForKey = (event, root, at, last) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return undefined;
  const target = /** @type {HTMLElement} */ (event.target);
  // Whoever tabs into a picture or listing that is too wide needs the arrows to scroll it.
  if (target !== root && target.tagName === "DIV" && target.scrollWidth > target.clientWidth) {
    return undefined;
  }
  /** @type {Record<string, number>} */
  const keys = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last };
  if (!root.closest(".reveal")) return keys[event.key];
  // In a deck it also takes a clicker's keys, but only on its own slide and while it can move.
  const wanted = { ...keys, PageUp: at - 1, PageDown: at + 1, " ": at + 1 }[event.key] ?? at;
  const hasLeft = root.closest(".reveal section:not(.present)");
  return hasLeft || wanted === at || wanted < 0 || wanted > last ? undefined : wanted;
};

/** @type {(root: HTMLElement, stored: HTMLElement, data: Data) => void} */
const enhance = (root, stored, data) => {
  const stage = document.createElement("div");
  stage.className = "stackbook-scripted";
  stage.innerHTML = CONTROLS + data.blank;
  const [controls, back, next, play] = all(stage, ".stackbook-controls, button");
  const slider = stage.querySelector("input");
  if (!controls || !back || !next || !play || !slider) return;
  const draw = makePage(stage, data);
  const last = data.steps.length - 1;
  let at = 0;
  let timer = 0;

  /** @type {(wanted: number) => void} */
  const show = (wanted) => {
    at = Math.max(0, Math.min(last, wanted));
    draw(at);
    slider.value = String(at);
    slider.ariaValueText = all(stage, ".stackbook-sentence b")[0]?.textContent ?? "";
    // A button that is really disabled would lose the focus.
    back.ariaDisabled = String(at === 0);
    next.ariaDisabled = String(at === last);
  };
  /** @type {(wanted: number) => void} */
  const go = (wanted) => {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
    show(wanted);
  };
  const advance = () => (at + 1 < last && root.checkVisibility() ? show : go)(at + 1);

  back.onclick = () => go(at - 1);
  next.onclick = () => go(at + 1);
  play.onclick = () => {
    if (timer) return go(at);
    if (at === last) show(0);
    play.textContent = "Pause";
    timer = setInterval(advance, PLAY_MILLISECONDS);
  };
  slider.max = String(last);
  slider.oninput = () => go(Number(slider.value));
  root.tabIndex = -1;
  root.onclick = (event) => {
    if (event.target instanceof HTMLButtonElement) return;
    root.focus({ preventScroll: true });
  };
  root.onkeydown = (event) => {
    const wanted = stepForKey(event, root, at, last);
    if (wanted !== undefined) {
      event.preventDefault();
      event.stopPropagation();
      go(wanted);
    } else if (event.target === slider && event.key !== "Tab" && root.closest(".reveal")) {
      // A deck ignores every key while an input has the focus.
      root.focus({ preventScroll: true });
    }
  };
  // Shift-Enter is the notebook's, and must not also press a button.
  root.onkeypress = (event) => !(event.key === "Enter" && (event.shiftKey || event.ctrlKey));

  // Paper gets the key steps, which are among the stored ones.
  root.addEventListener("beforeprint", () => stage.after(stored));
  root.addEventListener("afterprint", () => stored.remove());
  letStepsBeFound(stage, data, go);
  stored.replaceWith(stage);
  show(0);
  new ResizeObserver(() => draw(at)).observe(controls);
};

for (const source of all(document, ".stackbook-stepper > script")) {
  const root = source.parentElement;
  const [stored] = root ? all(root, ".stackbook-unscripted") : [];
  source.remove();
  if (root && stored) enhance(root, stored, JSON.parse(source.textContent ?? ""));
}

// One pair of listeners serves the page, so that the window keeps no deleted stepper alive.
if (!document.documentElement.dataset.stackbookPrints) {
  document.documentElement.dataset.stackbookPrints = "true";
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      for (const root of all(document, ".stackbook-stepper")) root.dispatchEvent(new Event(type));
    });
  }
}
