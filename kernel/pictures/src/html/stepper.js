// Where scripts run, gives each stepper a Play button, a slider and the arrow keys.
// The lines are joined when it is embedded, so comments stand alone and statements end in ";".
document.querySelectorAll(".stackbook-stepper").forEach((root) => {
  if (root.enhanced) return;
  root.enhanced = true;
  const stage = root.firstElementChild;
  const steps = Array.from(stage.querySelectorAll("details"));
  const play = document.createElement("button");
  const slider = document.createElement("input");
  let timer = null;
  const current = () => steps.filter((step) => step.open).length;
  const go = (wanted) => {
    steps.forEach((step, index) => { step.open = index < wanted; });
    slider.value = current();
  };
  const stop = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  };
  const start = () => {
    if (current() === steps.length) go(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      go(current() + 1);
      if (current() === steps.length || !root.isConnected) stop();
    }, 700);
  };
  stop();
  play.style.cssText = "position:absolute;left:140px;top:0;width:64px;height:26px;padding:0;border:0;"
    + "border-radius:4px;font:13px sans-serif;color:#fff;background:#1f6fc5;cursor:pointer";
  play.onclick = () => (timer ? stop() : start());
  slider.type = "range";
  slider.max = steps.length;
  slider.value = current();
  slider.setAttribute("aria-label", "Step");
  slider.style.cssText = "position:absolute;left:216px;top:0;width:330px;height:26px;margin:0";
  slider.oninput = () => { stop(); go(Number(slider.value)); };
  // The keyboard has the slider, so it need not visit buttons that are off the stage.
  steps.forEach((step) => { step.firstElementChild.tabIndex = -1; });
  stage.style.overflow = "clip";
  stage.append(play, slider);
  root.tabIndex = 0;
  root.setAttribute("data-lm-suppress-shortcuts", "true");
  root.addEventListener("toggle", () => { slider.value = current(); }, true);
  root.addEventListener("keydown", (event) => {
    const at = current();
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: steps.length }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    stop();
    go(wanted);
  });
});
