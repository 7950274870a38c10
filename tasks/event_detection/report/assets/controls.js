// The page's frame: its title, its figures, its filters and its notices.

const MOST_OPTIONS = 200;
const MOST_KEYWORDS = 24;

const allPlaces = events.flatMap((event) => event.places);

/** The commonest values as options, in the order of the alphabet. Each is counted once for an event. */
function options(valuesOf, labelOf) {
  return tally(events.flatMap((event) => [...new Set(valuesOf(event))]))
    .slice(0, MOST_OPTIONS)
    .map(([value, count]) => new Option(`${labelOf(value)} (${number(count)})`, value))
    .sort((a, b) => a.text.localeCompare(b.text, "en"));
}

function placeFilterLabel(filter) {
  const inside = tally(allPlaces.filter(placeTest(filter)).map(placeLabel));
  if (!filter.includes(",")) return countryName(filter);
  return inside.length ? `${inside.length > 1 ? "Around " : ""}${inside[0][0]}` : "An area without events";
}

function buildFrame() {
  const countries = options((event) => event.places.map((place) => place.country).filter(Boolean), countryName);
  const areas = options((event) => event.places.map((place) => areaOf([place])), placeFilterLabel);
  const tags = options((event) => event.tags, tagLabel);
  show(
    "place",
    new Option("All places", ""),
    html("optgroup", { label: "Countries" }, countries),
    html("optgroup", { label: "Places" }, areas),
  );
  show("tag", new Option("All tags", ""), tags);
  byId("place").hidden = byId("where").hidden = !report.land;
  byId("topics").hidden = Boolean(report.land);
  byId("tag").hidden = !tags.length;

  const figures = { event: report.total_events, snippet: sum(report.volume) };
  if (report.total_events === events.length && events.some((event) => event.isActive)) {
    figures.active = events.filter((event) => event.isActive).length;
  }
  show(
    "figures",
    Object.entries(figures).map(([noun, count]) =>
      html(
        "div",
        {},
        html("dt", {}, count === 1 || noun === "active" ? noun : `${noun}s`),
        html("dd", {}, number(count)),
      ),
    ),
  );
  const span = report.volume.length ? `${period(report.start, report.end)} UTC` : "No snippets in this span";
  show("span", span);
  document.title = `What happened, ${span}`;
  const method = report.detector && `Found by Apollo's ${report.detector} detector. `;
  show(
    "colophon",
    method,
    "Headlines and summaries are quoted from the snippets.",
    report.land && " Places: GeoNames, CC BY 4.0.",
  );
  document.querySelector("main").hidden = false;
}

/** A link can name a value that is too rare to be an option. */
function select(id, value, labelOf) {
  const menu = byId(id);
  if (![...menu.options].some((option) => option.value === value)) menu.add(new Option(labelOf(value), value), 1);
  menu.value = value;
}

function showControls({ chosen, matches, isFiltered }) {
  const field = (text, otherwise) => isoMinute(fromIso(text) || otherwise);
  const shown = { search: chosen.q, from: field(chosen.from, report.start), to: field(chosen.to, report.end) };
  for (const [id, value] of Object.entries(shown)) {
    // Setting a field that is being typed in would move its cursor.
    if (byId(id).value !== value && (id === "search" || byId(id) !== document.activeElement)) byId(id).value = value;
  }
  select("place", chosen.place, placeFilterLabel);
  select("tag", chosen.tag, tagLabel);
  byId("sort").value = Object.hasOwn(ORDERS, chosen.sort) ? chosen.sort : "";
  byId("clear").hidden = !isFiltered;
  const isPart = matches.length < report.total_events;
  show("count", isPart && `${number(matches.length)} of `, counted(report.total_events, "event"));
}

/** Stands in for the map where no event has a place. */
function showKeywords({ matches }) {
  const keywords = tally(matches.slice(0, 200).flatMap((match) => match.event.keywords.slice(0, 3)));
  show(
    "topic-list",
    keywords.slice(0, MOST_KEYWORDS).map(([q]) => chip(readable(q), () => choose({ q }))),
  );
}

/** All that the page leaves out. */
function showNotices({ chosen, words }) {
  const code = (text) => html("code", {}, text);
  const notices = [
    chosen.event &&
      !eventsById.has(chosen.event) && [
        html("b", {}, `Event ${chosen.event} is not in this page. `),
        code("apollo events"),
        " finds it by its id. ",
      ],
    events.length < report.total_events && [
      `This page holds the top ${number(events.length)} events. `,
      code("apollo report --from … --to …"),
      " shows more of a shorter span. ",
    ],
    report.is_excerpt && ["The store has snippets outside this span; ", code("apollo report"), " covers them all. "],
    report.strays > 0 && `Left out: ${counted(report.strays, "snippet")} dated far from all others. `,
    words.length > 0 &&
      events.some((event) => event.snippets.length < event.size) && [
        "Only the snippets in this page are searched; ",
        code("apollo events WORDS"),
        " searches all.",
      ],
  ];
  show("notice", notices.flat());
}
