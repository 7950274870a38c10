// Redraws the page whenever the address changes, and turns the reader's actions into such changes.

let view = null;
let scale = null;
let drawnFor = "";

function draw() {
  const chosen = choices();
  const width = Math.max(byId("volume").clientWidth, 100);
  // Opening or closing an event leaves the list, and the reader's place in it, alone.
  const filters = linkTo({ event: "" });
  if (drawnFor !== filters || scale.width !== width) {
    const lanes = drawnFor === filters ? byId("lanes").children.length : 0;
    drawnFor = filters;
    view = viewOf(chosen);
    scale = timeScale(view.steps, width);
    showControls(view);
    showVolume(view, scale);
    (report.land ? showMap : showKeywords)(view);
    showLanes(view, scale, lanes);
  }
  const left = eventsById.get(view.chosen.event);
  view.chosen = chosen;
  showNotices(view);
  if (eventsById.has(chosen.event)) {
    showStory(eventsById.get(chosen.event), view);
  } else if (byId("story").open) {
    byId("story").close();
    document.querySelector(`[data-event="${left?.id}"]`)?.focus();
  }
}

/** To the next or previous event: in the open story, or else in the list. */
function move(by) {
  if (byId("story").open) {
    const index = view.matches.findIndex((match) => match.event === eventsById.get(view.chosen.event));
    const next = view.matches[index + by];
    if (next) choose({ event: next.event.id }, { inPlace: true });
    return;
  }
  const lanes = byId("lanes").getElementsByClassName("lane");
  const index = [...lanes].indexOf(document.activeElement) + by;
  if (index >= lanes.length) addLanes(view, scale);
  lanes[Math.max(index, 0)]?.focus();
}

function onKey(press) {
  if (press.ctrlKey || press.metaKey || press.altKey) return;
  const actions = press.target.matches("input, select")
    ? press.target === byId("search") && { ArrowDown: () => move(1), Enter: () => move(1) }
    : {
        "/": () => byId("search").focus(),
        j: () => move(1),
        k: () => move(-1),
        ...(press.target.matches(".lane") && { ArrowDown: () => move(1), ArrowUp: () => move(-1) }),
      };
  if (actions[press.key] && !press.isComposing) {
    press.preventDefault();
    actions[press.key]();
  }
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

function closeStory(action) {
  action.preventDefault();
  choose({ event: "" });
}

byId("search").oninput = ({ target }) => choose({ q: target.value }, { inPlace: true });
for (const id of ["place", "tag", "sort", "from", "to"])
  byId(id).onchange = ({ target }) => choose({ [id]: target.value });
byId("controls").onsubmit = (submission) => submission.preventDefault();
byId("clear").onclick = () => choose(NO_FILTERS);
byId("more").onclick = () => addLanes(view, scale);
byId("theme").onclick = switchTheme;
byId("previous").onclick = () => move(-1);
byId("next").onclick = () => move(1);
byId("close").onclick = byId("story").oncancel = closeStory;
// A click that lands on the dialog itself was on its backdrop.
byId("story").onmousedown = (click) => click.target === byId("story") && closeStory(click);
addEventListener("keydown", onKey);
addEventListener("hashchange", draw);
addEventListener("resize", () => byId("volume").clientWidth !== scale.width && draw());

buildFrame();
draw();
