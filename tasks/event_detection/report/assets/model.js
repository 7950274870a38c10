// The report's contents (see contents.py), in the shape that the page uses.

const report = JSON.parse(byId("contents").textContent);
const timeOf = (step) => report.start + step * report.step;
report.end = timeOf(report.volume.length);
report.series = report.volume.map((snippets, step) => [step, snippets]);

const events = report.events.map((event) => {
  const [headline, ...summary] = readable(event.summary).split("\n");
  const places = event.places.map(([name, country, lat, lon]) => ({ name, country, lat, lon }));
  return { ...event, headline, summary, places, isActive: event.status !== "closed" };
});

// A link keeps working after its event has merged into another.
const eventsById = new Map(events.flatMap((event) => [event.id, ...event.aliases].map((id) => [id, event])));

/** The search text of an event, prepared when it is first needed. */
function descriptionOf(event) {
  const places = event.places.flatMap((place) => [place.name, countryName(place.country ?? "")]);
  const parts = [event.id, event.headline, event.summary, event.keywords, event.tags, places];
  return (event.description ??= plain(parts.flat().join(" ")));
}

const snippetTextsOf = (event) => (event.snippetTexts ??= event.snippets.map(([, text]) => plain(readable(text))));

/** Each distinct value with how often it occurs, most frequent first. */
function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** A place filter is a country's code, or the south, west, north and east edges of an area. */
function areaOf(places) {
  const [lats, lons] = [places.map((place) => place.lat), places.map((place) => place.lon)];
  return [smallest(lats), smallest(lons), greatest(lats), greatest(lons)].join();
}

function placeTest(filter) {
  const [south, west, north, east] = filter.split(",").map(Number);
  if (east === undefined) return (place) => place.country === filter;
  return ({ lat, lon }) => lat >= south && lat <= north && lon >= west && lon <= east;
}

const tagLabel = (tag) => `#${readable(tag)}`;

function placeLabel({ name, country }) {
  return !country || countryName(country) === name ? name : `${name}, ${countryName(country)}`;
}
