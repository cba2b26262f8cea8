// Where scripts run, tells the reader which blanks of a quiz are right.

/**
 * Spaces do not matter outside quotes, and a pointer may be written with an arrow or an ampersand.
 * @param {string} text
 */
const plain = (text) => {
  const bare = text.trim().replace(/^(?:→|->|&)\s*/, "");
  return /^["']/.test(bare) ? bare : bare.replace(/\s+/g, "").replace(/->/g, "↦");
};

/** @param {HTMLInputElement} blank */
const isRight = (blank) => {
  /** @type {string[]} */
  const answers = JSON.parse(blank.dataset.answers ?? "[]");
  return answers.some((answer) => plain(answer) === plain(blank.value));
};

/**
 * The border's style tells the verdict too, for readers who cannot tell the colours apart.
 * @param {HTMLInputElement} blank
 * @param {boolean | null} verdict
 */
const mark = (blank, verdict) => {
  const signs = verdict ? ["solid #28a060", "✓"] : ["dashed #e0443e", "✗"];
  blank.style.outline = verdict === null ? "" : "2px ".concat(signs[0] ?? "");
  blank.style.background = verdict ? "rgba(40,170,100,.2)" : "none";
  blank.title = verdict === null ? "" : (signs[1] ?? "");
  blank.setAttribute("aria-invalid", String(verdict === false));
};

for (const quiz of document.querySelectorAll(".stackbook-quiz:not([data-live])")) {
  quiz.setAttribute("data-live", "");
  const blanks = Array.from(quiz.querySelectorAll("input"));
  const button = document.createElement("button");
  const status = document.createElement("span");
  const check = () => {
    for (const blank of blanks) {
      mark(blank, blank.value.trim() === "" ? null : isRight(blank));
    }
    const right = blanks.filter(isRight).length;
    const score = [right, "of", blanks.length, "right."].join(" ");
    status.textContent = right === blanks.length ? "✓ All right." : score;
  };
  button.type = "button";
  button.textContent = "Check";
  button.style.cssText =
    "margin:4px 10px 4px 0;padding:4px 14px;border:0;border-radius:4px;color:#fff;background:#1860b0;cursor:pointer";
  button.addEventListener("click", check);
  status.setAttribute("role", "status");
  blanks.forEach((blank, index) => {
    blank.setAttribute("aria-label", ["Blank", index + 1, "of", blanks.length].join(" "));
    blank.addEventListener("change", check);
    blank.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        check();
      }
    });
    blank.addEventListener("input", () => mark(blank, null));
  });
  if (blanks.length > 0) {
    quiz.lastElementChild?.before(button, status);
  }
}
