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
    html(
      "figcaption",
      {},
      html("h3", {}, "Course"),
      html("span", {}, `at most ${counted(peakOf(bars), "snippet")} ${perBar(wide)}`),
    ),
    svg(
      "svg",
      size,
      gridLines(wide, SPARKLINE_HEIGHT),
      drawBars(bars, wide, SPARKLINE_HEIGHT, (SPARKLINE_HEIGHT - 4) / peakOf(bars), "bars"),
    ),
    html("div", { class: "axis" }, axisLabels(wide)),
  );
}

/** The most telling first, after any that hold the searched words. Reposts and copies stand under the earliest. */
function quotationsOf(event, words) {
  const quotations = new Map();
  for (const [time, content, author] of event.snippets) {
    const text = readable(content);
    const wording = text.replace(/^RT @\w+: |https?:\/\/\S+/g, "").trim() || text;
    const known = quotations.get(wording);
    const earliest = known && known.time <= time ? known : { time, text, author: readable(author) };
    quotations.set(wording, { ...earliest, copies: (known?.copies ?? 0) + 1 });
  }
  return [...quotations.values()].sort((a, b) => holdsAll(plain(b.text), words) - holdsAll(plain(a.text), words));
}

function quotation({ time, text, author, copies }, words) {
  const byline = [
    html("time", { datetime: `${isoMinute(time)}Z` }, moment(time)),
    author && html("bdi", {}, author),
    copies > 1 && html("span", { class: "copies" }, `${number(copies)} copies`),
  ];
  return html("li", {}, html("p", { class: "facts" }, byline), html("p", { dir: "auto" }, linked(text, words)));
}

function facets(event) {
  const filterBy = (filter) => () => choose({ ...NO_FILTERS, event: "", ...filter });
  const groups = {
    Places: event.places.map((place) => chip(placeLabel(place), filterBy({ place: areaOf([place]) }))),
    Tags: event.tags.map((tag) => chip(tagLabel(tag), filterBy({ tag }))),
    Keywords: event.keywords.map((q) => chip(readable(q), filterBy({ q }))),
  };
  const rows = Object.entries(groups).filter(([, chips]) => chips.length);
  return html(
    "dl",
    { class: "facets" },
    rows.flatMap(([title, chips]) => [html("dt", {}, title), html("dd", { class: "chips" }, chips)]),
  );
}

function evidence(event, words) {
  const quotations = quotationsOf(event, words);
  const list = html("ol", { class: "snippets" });
  const order = html(
    "select",
    { class: "order", "aria-label": "Order of snippets" },
    new Option("Most telling first", ""),
    new Option("In time order", "time"),
  );
  order.onchange = () => {
    const ordered = order.value ? quotations.toSorted((a, b) => a.time - b.time) : quotations;
    list.replaceChildren(...ordered.map((each) => quotation(each, words)));
  };
  order.onchange();
  const shortfall = [
    `${number(event.snippets.length)} of ${number(event.size)} are in this page. For all: `,
    html("code", {}, `apollo events ${event.id} --limit 0`),
  ];
  return [
    html("div", { class: "snippets-heading" }, html("h3", {}, "Snippets"), order),
    event.snippets.length < event.size && html("p", { class: "notice" }, shortfall),
    list,
  ];
}

function showStory(event, view) {
  const index = view.matches.findIndex((match) => match.event === event);
  const link = html("a", { href: `#event=${event.id}`, title: "The link to this event" }, event.id);
  show("position", index >= 0 && `${number(index + 1)} of ${number(view.matches.length)} · `, link);
  byId("previous").disabled = index < 1;
  byId("next").disabled = index + 1 >= view.matches.length;
  if (!byId("story").open) byId("story").showModal();

  const size = html("b", {}, counted(event.size, "snippet"));
  const inSpan = sizeOf(event.series);
  const course = html("div");
  show(
    "story-body",
    html("h2", { id: "headline", dir: "auto" }, marked(event.headline, view.words)),
    html("p", { class: "facts" }, statusBadge(event), size, html("span", {}, `${period(event.first, event.last)} UTC`)),
    html(
      "ul",
      { class: "summary" },
      event.summary.map((line) => html("li", { dir: "auto" }, marked(line, view.words))),
    ),
    course,
    inSpan < event.size && html("p", { class: "notice" }, `${number(inSpan)} of its snippets are in this page's span.`),
    facets(event),
    evidence(event, view.words),
  );
  // Its width is known only now.
  course.append(sparkline(event, course.clientWidth));
  byId("story-body").scrollTop = 0;
  byId("story-body").focus();
}
