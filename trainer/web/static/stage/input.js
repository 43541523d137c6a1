// Fingers, the mouse, keys, switches and screen readers, turned into messages.

// A tap this soon after another, and this near it, may be the second half of a double tap.
const DOUBLE_TAP_MILLISECONDS = 400, DOUBLE_TAP_PIXELS = 48;
// A small finger slides as it taps, further than a browser allows for a click.
const SLIDE_PIXELS = 40;
const NAMED = {
  Enter: "enter", Backspace: "backspace", Delete: "delete", Escape: "escape", F1: "f1", " ": "space",
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
};

const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const keyed = (event) => event.target.closest("[data-key]");

/** `stepShown` gives the number of the step on the screen, or null while the stage is covered. */
export function listen(root, scenery, report, stepShown) {
  const fingers = new Map();
  let lastTap = null, mouseDownAt = null;

  /** `step` is the one that was aimed at. The app ignores the tap if another has come since. */
  function tap(target, step, point, touch) {
    const now = performance.now();
    const repeated = !!lastTap && now - lastTap.time < DOUBLE_TAP_MILLISECONDS && distance(lastTap.point, point) < DOUBLE_TAP_PIXELS;
    lastTap = { time: now, point: { clientX: point.clientX, clientY: point.clientY } };
    if (step !== null) report({ type: "tap", key: target.dataset.key, step, touch, repeated });
  }

  // Each finger is followed by itself, so that a palm that rests on the glass does not block the hand that taps.
  root.addEventListener("touchstart", (event) => {
    const target = keyed(event);
    if (!target) return;
    target.classList.add("pressed");
    for (const { identifier, clientX, clientY } of Array.from(event.changedTouches)) {
      fingers.set(identifier, { target, step: stepShown(), clientX, clientY, scrolled: scenery.scrolled });
    }
  }, { passive: true });

  function lift(event) {
    for (const touch of Array.from(event.changedTouches)) {
      const start = fingers.get(touch.identifier);
      if (!fingers.delete(touch.identifier)) continue;
      start.target.classList.remove("pressed");
      if (event.type !== "touchend" || start.scrolled !== scenery.scrolled || distance(start, touch) > SLIDE_PIXELS) continue;
      if (event.cancelable) event.preventDefault(); // or a click would follow
      tap(start.target, start.step, touch, true);
    }
  }
  root.addEventListener("touchend", lift);
  root.addEventListener("touchcancel", lift);

  root.addEventListener("mousedown", (event) => {
    mouseDownAt = stepShown();
    if (keyed(event)) event.preventDefault(); // a clicked digit would keep the focus, and Enter would type it again
  });
  root.addEventListener("click", (event) => {
    const target = keyed(event);
    if (!target) return;
    if (event.detail) tap(target, mouseDownAt === null ? stepShown() : mouseDownAt, event, false);
    else report({ type: "tap", key: target.dataset.key }); // by a key, a switch or a screen reader
    mouseDownAt = null;
  });
  root.addEventListener("contextmenu", (event) => event.target.matches("input") || event.preventDefault());
  root.addEventListener("focusin", (event) => keyed(event) && report({ type: "focus", key: event.target.dataset.key }));
  root.addEventListener("input", (event) => report({ type: "text", text: event.target.value }));

  document.addEventListener("keydown", (event) => {
    const { target, key } = event, letter = key && Array.from(key).length === 1 ? key : null;
    // Reloading, zooming and the like stay the browser's own. Windows reports AltGr as Ctrl with Alt.
    const shortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (stepShown() === null || shortcut || event.isComposing || !(NAMED[key] || letter)) return;
    if (target !== document.body && !root.contains(target)) return;
    if (target.matches("input") && key !== "Enter" && key !== "Escape") return;
    // A button that Tab has come to is pressed in the browser's own way, but only once by a held key.
    if (target.matches("button") && (key === "Enter" || key === " ")) return event.repeat && event.preventDefault();
    event.preventDefault();
    scenery.takeFocus();
    report({ type: "key", key: NAMED[key] || "letter", letter });
  });
}
