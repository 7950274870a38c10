// The events as ranked lanes on the time axis.

const LANES_AT_ONCE = 50;
const LANE_HEIGHT = 44;

const statusBadge = (event) =>
  event.isActive && html("span", { class: "active" }, event.status === "new" ? "New" : "Active");

function drawLane({ size, series }, scale, tallest) {
  const bars = barsOf(series, scale);
  const [left, right] = [scale.x(smallest([...bars.keys()])), scale.x(greatest([...bars.keys()]) + scale.length)];
  // By the square root, so that a small event keeps its shape beside a huge one.
  const height = Math.max(LANE_HEIGHT * Math.sqrt(peakOf(bars) / tallest), 6);
  return svg(
    "svg",
    { width: scale.width, height: LANE_HEIGHT + 1, role: "img", "aria-label": `${counted(size, "snippet")} over time` },
    svg("path", { class: "life", d: `M${left} ${LANE_HEIGHT + 0.5}H${right - 1}` }),
    drawBars(bars, scale, LANE_HEIGHT, height / peakOf(bars), "bars"),
  );
}

function lane(match, index, view, scale, tallest) {
  const { event, size, place, mention } = match;
  const facts = [
    statusBadge(event),
    place && html("bdi", { class: "place" }, place.name),
    html("span", {}, year(report.start) === year(report.end - 1) ? moment(event.first) : fullMoment(event.first)),
    html("span", {}, duration(event.last - event.first)),
    event.tags.slice(0, 2).map((tag) => html("bdi", {}, tagLabel(tag))),
  ];
  const link = html(
    "a",
    { class: "lane columns", href: linkTo({ event: event.id }), "data-event": event.id },
    html(
      "div",
      { class: "about" },
      html("span", { class: "rank" }, String(index + 1)),
      html("h3", { dir: "auto" }, marked(event.headline, view.words)),
      html("span", { class: "size", title: "Snippets" }, number(size)),
      html("p", { class: "facts" }, facts.flat()),
      mention && html("p", { class: "mention", dir: "auto" }, marked(readable(mention[1]), view.words)),
    ),
    html(
      "div",
      { class: "track" },
      svg("svg", { class: "backdrop" }, gridLines(scale, 400)),
      drawLane(match, scale, tallest),
    ),
  );
  return html("li", {}, link);
}

/** Draws the next lanes, after those that are there. */
function addLanes(view, scale) {
  const list = byId("lanes");
  const start = list.children.length;
  const tallest = greatest(view.matches.map((match) => peakOf(barsOf(match.series, scale))));
  const matches = view.matches.slice(start, start + LANES_AT_ONCE);
  list.append(...matches.map((match, index) => lane(match, start + index, view, scale, tallest)));
  const left = view.matches.length - list.children.length;
  byId("more").hidden = !left;
  show("more", `Show more (${number(left)} left)`);
}

function showLanes(view, scale, atLeast) {
  show("axis", axisLabels(scale));
  show("lanes");
  do addLanes(view, scale);
  while (byId("lanes").children.length < Math.min(atLeast, view.matches.length));
  const reason = events.length ? "No event matches these filters." : "No events were found in this span.";
  show("nothing", !view.matches.length && reason);
}
