// Shrinks any slide that is too tall, whenever it is shown or grows, as when a solution is opened.
// A transform changes no layout, so the result is the same whatever scale reveal.js has chosen.
const fitter = new ResizeObserver((changes) => {
  for (const { target: slide } of changes) {
    const room = slide.closest(".slides")?.clientHeight;
    if (room && slide instanceof HTMLElement && slide.offsetHeight > 0) {
      slide.style.scale = String(Math.min(1, room / slide.offsetHeight));
    }
  }
});
for (const slide of document.querySelectorAll(".slides section:not(:has(section))")) {
  fitter.observe(slide);
}
