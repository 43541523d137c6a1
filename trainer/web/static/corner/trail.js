// One entry in the browser's history for each open window, so that Back closes the top one.

const place = () => (history.state && history.state.corner) || 0;

/** Returns the function to call with the number of open windows. */
export function followHistory(onBack) {
  let depth = 0, travelling = false;

  function catchUp() {
    if (travelling) return;
    if (place() > depth) {
      travelling = true;
      history.go(depth - place());
    }
    for (let next = place() + 1; next <= depth; next++) history.pushState({ corner: next }, "");
  }

  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    const wentBack = !travelling && place() < depth;
    travelling = false;
    if (wentBack) onBack();
    else catchUp();
  });
  return (windows) => {
    depth = windows;
    catchUp();
  };
}
