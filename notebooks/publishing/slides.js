// Gives each slide the largest scale at which all of it shows, whenever it is shown or grows, as
// when a solution is opened. A smaller slide is laid out wider, so that it still fills the screen.
// A transform changes no layout, so the result is the same whatever scale reveal.js has chosen.

const SCROLLERS = ".stackbook-window, .stackbook-document, .stackbook-source, .jp-OutputArea pre";

/** @type {(slide: HTMLElement) => boolean} */
const hidesSomething = (slide) =>
  Array.from(slide.querySelectorAll(SCROLLERS)).some(
    (box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1,
  );

/** @type {(slide: HTMLElement, room: Element) => void} */
const fit = (slide, { clientWidth: width, clientHeight: height }) => {
  let scale = 1;
  for (; scale > 0.5; scale *= 0.97) {
    slide.style.width = `${width / scale}px`;
    if (slide.offsetHeight * scale <= height && !hidesSomething(slide)) break;
  }
  scale = Math.min(scale, height / slide.offsetHeight);
  slide.style.scale = String(scale);
  slide.style.setProperty("--top", `${(height - slide.offsetHeight * scale) / 2}px`);
};

const fitter = new ResizeObserver((changes) => {
  for (const { target: slide } of changes) {
    const room = slide.closest("html:not(.print-pdf) .slides");
    if (room && slide instanceof HTMLElement) {
      requestAnimationFrame(() => slide.offsetHeight > 0 && fit(slide, room));
    }
  }
});
for (const slide of document.querySelectorAll(".slides section:not(:has(section))")) {
  fitter.observe(slide);
}
