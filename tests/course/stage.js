// Questions about the first stepper on a page, answered from where things lie.

const stepper = () => /** @type {HTMLElement} */ (document.querySelector(".stackbook-stepper"));

/** @type {(selector: string) => HTMLElement[]} */
const select = (selector) => Array.from(stepper().querySelectorAll(selector));

// The text that is drawn in the stepper, or within scrolling distance of it.
const texts = () => {
  const { left } = stepper().getBoundingClientRect();
  const walker = document.createTreeWalker(stepper(), NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const box = range.getBoundingClientRect();
    const isDrawn = walker.currentNode.parentElement?.checkVisibility({ opacityProperty: true });
    if (isDrawn && box.height > 0 && Math.abs(box.left - left) < 1500) {
      found.push({ text: walker.currentNode.nodeValue ?? "", box });
    }
  }
  return found;
};

/** @type {(box: DOMRect) => [number, number]} */
const middle = (box) => [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];

// Whether the middle of a box is in the window, with nothing over it and nothing clipping it.
/** @type {(element: Element) => boolean} */
const isInSight = (element) => {
  const found = document.elementsFromPoint(...middle(element.getBoundingClientRect()));
  return found.includes(element) && stepper().contains(found[0] ?? null);
};

// biome-ignore lint/correctness/noUnusedVariables: windows.py puts a question after this file.
const stage = {
  isReady: () => Boolean(stepper()?.offsetWidth && !document.getElementById("jupyterlab-splash")),

  isScripted: () => select("input").length > 0,

  seen() {
    const all = texts();
    const origin = stepper().getBoundingClientRect();
    const titles = all.filter(({ text }) => /^Step \d+ of/.test(text));
    const focus = document.activeElement;
    const hasFocus = stepper().contains(focus);
    const isOnControl = hasFocus && focus?.matches("button, summary");
    const focusBox = focus?.getBoundingClientRect() ?? origin;
    const under = (/** @type {{box: DOMRect}} */ { box }) => {
      const [x, y] = middle(box);
      return focusBox.left < x && x < focusBox.right && focusBox.top < y && y < focusBox.bottom;
    };
    return {
      steps: titles.map(({ text }) => text.split(" ")[1]),
      titleAt: titles.map(({ box }) => [box.x - origin.x, box.y - origin.y].map(Math.round)),
      text: all.map(({ text }) => text).join(""),
      hasFocus,
      focusedButton: isOnControl ? (all.find(under)?.text ?? "one out of sight") : null,
    };
  },

  /** @param {string} label */
  async middleOf(label) {
    const find = () => texts().find(({ text }) => text === label)?.box ?? new DOMRect();
    // A key may have left the page scrolling, and in Firefox that can undo this scroll.
    for (;;) {
      stepper().scrollIntoView({ block: "start", behavior: "instant" });
      const before = find();
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      if (before.y >= 0 && find().y === before.y) return middle(before);
    }
  },

  // Which of the things that a step is about cannot be seen. `heading` is a frame's.
  /** @param {string} heading */
  outOfSight(heading) {
    const frames = select("th").filter((each) => each.textContent.startsWith(heading));
    const wanted = {
      controls: select("button")[1],
      sentence: select(".stackbook-sentence > div")[0],
      line: select(".stackbook-running")[0],
      frame: frames.at(-1),
    };
    return Object.entries(wanted).flatMap(([name, it]) => (it && isInSight(it) ? [] : [name]));
  },
};
