// The children's stage in a page. It paints the frames that trainer/ui/browser sends, and reports keys and taps.
// Old tablets must run this folder, so it keeps to the JavaScript of 2017.
import { listen } from "./input.js";
import { Scenery } from "./scenery.js";
import { Sprites } from "./sprites.js";

const seconds = () => performance.now() / 1000;

/** `send` takes a message for the app. `say(words, language)` resolves when the words are over. */
export function mount(root, send, { say }) {
  const sprites = new Sprites();
  const scenery = new Scenery(root, sprites);
  let view = null, step = 0, shownAt = 0, playing = false, timer, motion;

  /** Times are measured here, so that a slow network makes no child seem slow. */
  function report(message) {
    if (playing && view) send(Object.assign({ step, after: seconds() - shownAt }, message));
  }

  function play(views, length) {
    const began = seconds(), last = views.length - 1;
    // The layout of the last picture holds throughout, so that nothing jumps.
    for (const each of views) for (const name of ["extent", "parts", "landscape"]) each[name] = views[last][name];
    cancelAnimationFrame(motion);
    (function advance() {
      const along = last && Math.min(1, (seconds() - began) / length) * last, index = Math.floor(along);
      scenery.show(views[index], views[index + 1], along - index);
      if (index < last) motion = requestAnimationFrame(advance);
    })();
  }

  const receivers = {
    frame(frame) {
      if (frame.afresh) {
        sprites.forget();
        scenery.forget();
      }
      sprites.learn(frame.sprites);
      play(frame.views.map((changes) => (view = Object.assign({}, view, changes))), frame.seconds);
      if (frame.step === step) return;
      [step, shownAt] = [frame.step, seconds()];
      root.dataset.step = step;
      scenery.takeFocus();
    },
    wait({ until }) {
      clearTimeout(timer);
      if (until !== null) timer = setTimeout(report, (shownAt + until - seconds()) * 1000 + 2, { type: "tick" });
    },
    caption: ({ words }) => scenery.announce(words),
    say: ({ number, words, language }) => say(words, language).then(() => words && report({ type: "spoken", number })),
    corner: pause,
  };

  function pause() {
    playing = false;
    clearTimeout(timer);
  }

  listen(root, scenery, report, () => (playing ? step : null));
  addEventListener("resize", () => scenery.refresh());
  document.fonts.load("700 1em Andika", "1").then(() => scenery.refresh(), () => {});
  document.fonts.addEventListener("loadingdone", () => scenery.refresh());

  return {
    /** On every new connection. `place` is where the child was. */
    hello(place) {
      pause();
      [view, step, playing] = [null, 0, true];
      const touch = matchMedia("(pointer: coarse)").matches, still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      // So that the teacher's list tells a reload from a second tablet.
      const tablet = sessionStorage.tablet || (sessionStorage.tablet = Math.random().toString(36).slice(2));
      send(Object.assign({ type: "hello", touch, still, tablet }, place));
    },
    receive: (message) => receivers[message.type] && receivers[message.type](message),
    pause,
    /** After the corner, or whatever else has covered the stage. */
    resume() {
      playing = true;
      scenery.refresh();
      send({ type: "resume" });
    },
  };
}
