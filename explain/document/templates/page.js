// Without this script every slide is shown, one below the other.
for (const section of document.querySelectorAll(".slides")) {
  const slides = [...section.querySelectorAll(".slide")];
  const controls = section.querySelector(".controls");
  const [back, count, next] = controls.children;
  const earlier = Object.assign(document.createElement("div"), { className: "earlier" });
  let current = 0;

  const go = (to) => {
    current = Math.max(0, Math.min(to, slides.length - 1));
    earlier.remove();
    const said = slides.slice(0, current).flatMap((slide) => [...slide.querySelectorAll(":not(.words-first) > .words > *")]);
    earlier.replaceChildren(...said.map((block) => block.cloneNode(true)));
    slides[current].querySelector(".words").prepend(earlier);
    slides.forEach((slide, index) => slide.classList.toggle("current", index === current));
    count.textContent = slides[current].querySelector(".count").textContent;
    back.setAttribute("aria-disabled", current === 0);
    next.setAttribute("aria-disabled", current === slides.length - 1);
  };

  back.addEventListener("click", () => go(current - 1));
  next.addEventListener("click", () => go(current + 1));
  section.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && !event.altKey) go(current + move);
  });
  controls.hidden = false;
  section.classList.add("stepping");
  go(0);
}

// Paper cannot be unfolded.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open])")];
  unfolded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));

// Progress stays in this browser. Where storage is refused, it lasts as long as the page.
const progress = {
  read(id) {
    try { return JSON.parse(localStorage.getItem(`whydoku:${id}`)) ?? {}; } catch { return {}; }
  },
  write(id, work) {
    try { localStorage.setItem(`whydoku:${id}`, JSON.stringify(work)); } catch {}
    progress.show();
  },
  show() {
    for (const link of document.querySelectorAll("a[data-exercises]")) {
      const ids = link.dataset.exercises.split(" "), done = ids.filter((id) => progress.read(id).solved).length;
      if (done) link.dataset.done = `${done}/${ids.length}${done === ids.length ? " \u2713" : ""}`;
      else delete link.dataset.done;
    }
  },
};
addEventListener("pageshow", progress.show);
