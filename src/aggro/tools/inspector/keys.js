// The keyboard. A key goes to the control that has the focus, if that has a use for it.

const PAN_PIXELS = 60;
const SCROLL_KEYS = ["arrowup", "arrowdown", "home", "end"];

function addKeys(app) {
  const click = (id) => () => byId(id).click();
  const pan = (across, down) => () => app.map.camera.pan(across * PAN_PIXELS, down * PAN_PIXELS);
  const step = (sign) => (event) =>
    app.seek(event.shiftKey ? app.recording.frameNearest(app.time + sign) : app.frame + sign);
  const actions = new Map(Object.entries({
    " ": () => app.togglePlay(),
    arrowleft: step(-1), arrowright: step(1),
    arrowup: () => app.chooseNext(-1), arrowdown: () => app.chooseNext(1),
    home: () => app.seek(0), end: () => app.seek(Infinity),
    p: () => app.events.skip(-1), n: () => app.events.skip(1), "/": () => byId("search").select(),
    w: pan(0, 1), a: pan(1, 0), s: pan(0, -1), d: pan(-1, 0),
    f: click("follow"), 0: click("fit"), "?": click("help-button"),
    "+": click("zoom-in"), "=": click("zoom-in"), "-": click("zoom-out"),
    "[": click("wider"), "]": click("narrower"),
  }));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase(), isTaken = event.defaultPrevented || byId("help").open;
    if (isTaken || hasOwnUse(event.target, key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (actions.has(key)) event.preventDefault();
    actions.get(key)?.(event);
  });
  // What the mouse has used gives up the focus, so that the keys go on working the player.
  addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
  addEventListener("change", (event) => event.target.matches("select:hover") && event.target.blur());
}

function hasOwnUse(control, key) {
  if (control.matches("select, #search")) return true;
  if (control.matches("#about:focus-visible")) return SCROLL_KEYS.includes(key);
  return key === " " && control.matches("button, summary");
}
