// What the reader has chosen, and the events that follow from it. The choices live in the address, so any view is a link.

const NO_FILTERS = { q: "", place: "", tag: "", from: "", to: "" };

const ORDERS = {
  size: (a, b) => b.size - a.size,
  newest: (a, b) => b.event.first - a.event.first,
  oldest: (a, b) => a.event.first - b.event.first,
};
const byWeight = (a, b) => b.weight - a.weight;

function choices() {
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return { ...NO_FILTERS, sort: "", event: "", ...given };
}

function linkTo(changes) {
  return `#${new URLSearchParams(Object.entries({ ...choices(), ...changes }).filter(([, value]) => value))}`;
}

/** With `inPlace`, as while typing, the Back button gets no further step. */
function choose(changes, { inPlace = false } = {}) {
  history[inPlace ? "replaceState" : "pushState"](null, "", linkTo(changes));
  dispatchEvent(new Event("hashchange"));
}

/** The steps of the time axis from `first` up to, and not including, `stop`. */
function chosenSteps({ from, to }) {
  const stepAt = (text, round, otherwise) => {
    const step = round((fromIso(text) - report.start) / report.step);
    return Number.isNaN(step) ? otherwise : clamp(step, 0, report.volume.length);
  };
  const first = stepAt(from, Math.floor, 0);
  return { first, stop: Math.max(first, stepAt(to, Math.ceil, report.volume.length)) };
}

const within = (series, { first, stop }) => series.filter(([step]) => step >= first && step < stop);
const sizeOf = (series) => sum(series.map(([, snippets]) => snippets));
const holdsAll = (text, words) => words.every((word) => text.includes(word));

function viewOf(chosen) {
  const steps = chosenSteps(chosen);
  const words = plain(chosen.q).split(/\s+/).filter(Boolean);
  const isWanted = chosen.place ? placeTest(chosen.place) : () => true;
  const matches = [];
  for (const event of events) {
    if ((chosen.tag && !event.tags.includes(chosen.tag)) || (chosen.place && !event.places.some(isWanted))) continue;
    const series = within(event.series, steps);
    const isAbout = !words.length || holdsAll(descriptionOf(event), words);
    const mention = isAbout ? null : event.snippets[snippetTextsOf(event).findIndex((text) => holdsAll(text, words))];
    if (!series.length || !(isAbout || mention)) continue;
    const size = sizeOf(series);
    const place = event.places.find(isWanted);
    matches.push({ event, series, size, place, mention, weight: (event.score * size) / event.size });
  }
  const order = Object.hasOwn(ORDERS, chosen.sort) ? ORDERS[chosen.sort] : byWeight;
  matches.sort((a, b) => Boolean(a.mention) - Boolean(b.mention) || order(a, b));
  return { chosen, steps, words, matches, isFiltered: Object.keys(NO_FILTERS).some((name) => chosen[name]) };
}
