// One event in full: its summary, its course and the snippets that show it.

const SPARKLINE_HEIGHT = 84;

function sparkline(event, width) {
  const [first, last] = [event.series[0][0], event.series.at(-1)[0]];
  const margin = Math.max(1, Math.ceil((24 - (last - first)) / 2));
  const scale = timeScale({ first: first - margin, stop: last + 1 + margin }, width / 2);
  const wide = { ...scale, width, x: (time) => 2 * scale.x(time) };
  const bars = barsOf(event.series, wide);
  const size = { width, height: SPARKLINE_HEIGHT, role: "img", "aria-label": "The event's snippets over time" };
  return html(
    "figure",
    { class: "sparkline" },
    html("figcaption", {}, html("h3", {}, "Course"), html("span", {}, `at most ${counted(peakOf(bars), "snippet")} ${perBar(wide)}`)),
    svg("svg", size, gridLines(wide, SPARKLINE_HEIGHT), drawBars(bars, wide, SPARKLINE_HEIGHT, (SPARKLINE_HEIGHT - 4) / peakOf(bars), "bars")),
    html("div", { class: "axis" }, axisLabels(wide)),
  );
}

/** The snippets in time order, those that hold the searched words first. Reposts and copies stand under the earliest. */
function quotationsOf(event, words) {
  const quotations = new Map();
  for (const [time, content, author] of event.snippets.toSorted((a, b) => a[0] - b[0])) {
    const text = readable(content);
    const wording = text.replace(/^RT @\w+: |https?:\/\/\S+/g, "").trim() || text;
    if (!quotations.has(wording)) quotations.set(wording, { time, text, author: readable(author), copies: -1 });
    quotations.get(wording).copies += 1;
  }
  return [...quotations.values()].sort((a, b) => holdsAll(plain(b.text), words) - holdsAll(plain(a.text), words));
}

function quotation({ time, text, author, copies }, words) {
  const byline = [
    html("time", { datetime: `${isoMinute(time)}Z` }, moment(time)),
    author && html("bdi", {}, author),
    copies > 0 && html("span", { class: "copies" }, `repeated ${copies === 1 ? "once" : `${number(copies)} times`}`),
  ];
  return html("li", {}, html("p", { class: "facts" }, byline), html("p", { dir: "auto" }, linked(text, words)));
}

function facets(event) {
  const filterBy = (filter) => () => choose({ ...NO_FILTERS, event: "", ...filter });
  const groups = {
    Places: event.places.map((place) => chip(placeLabel(place), filterBy({ place: areaOf([place]) }))),
    Tags: event.tags.map((tag) => chip(`#${readable(tag)}`, filterBy({ tag }))),
    Keywords: event.keywords.map((q) => chip(readable(q), filterBy({ q }))),
  };
  const rows = Object.entries(groups).filter(([, chips]) => chips.length);
  return html("dl", { class: "facets" }, rows.flatMap(([title, chips]) => [html("dt", {}, title), html("dd", { class: "chips" }, chips)]));
}

function showStory(event, view) {
  const body = byId("story-body");
  const index = view.matches.findIndex((match) => match.event === event);
  show("position", index >= 0 && `${number(index + 1)} of ${number(view.matches.length)} · `, html("a", { href: `#event=${event.id}`, title: "The link to this event" }, event.id));
  byId("previous").disabled = index < 1;
  byId("next").disabled = index + 1 >= view.matches.length;
  if (!byId("story").open) byId("story").showModal();
  const isPart = event.snippets.length < event.size;
  const facts = [html("b", {}, counted(event.size, "snippet")), html("span", {}, `${period(event.first, event.last)} UTC`)];
  const course = html("div");
  show(
    "story-body",
    html("h2", { id: "headline", dir: "auto" }, marked(event.headline, view.words)),
    html("p", { class: "facts" }, ongoingBadge(event), facts),
    html("ul", { class: "summary" }, event.summary.map((line) => html("li", { dir: "auto" }, marked(line, view.words)))),
    course,
    sizeOf(event.series) < event.size && html("p", { class: "notice" }, `${number(sizeOf(event.series))} of its snippets fall within this report's span.`),
    facets(event),
    html("h3", {}, "Snippets"),
    isPart && html("p", { class: "notice" }, `${number(event.snippets.length)} of ${number(event.size)} are in this page. For all: `, html("code", {}, `apollo events ${event.id} --limit 0`)),
    html("ol", { class: "snippets" }, quotationsOf(event, view.words).map((each) => quotation(each, view.words))),
  );
  course.append(sparkline(event, course.clientWidth));
  body.scrollTop = 0;
  body.focus();
}
