// A map of dots that fits itself to the matching events, and draws no tile from anywhere.

const DOT_PITCH = 3;
const FEWEST_DEGREES = 44;
const CLUSTER_PIXELS = 16;

const landBits = report.land && Uint8Array.from(atob(report.land.bits), (character) => character.charCodeAt(0));

function isLand(lat, lon) {
  const { step } = report.land;
  const cell = Math.floor((lat + 90) / step) * (360 / step) + Math.floor((((lon % 360) + 540) % 360) / step);
  return Math.abs(lat) < 90 && (landBits[cell >> 3] & (128 >> (cell & 7))) !== 0;
}

/** Equirectangular, and true to shape at the middle latitude as far as the world still fits. */
function projectionFor(places, width, height) {
  const [south, west, north, east] = places.length ? areaOf(places).split(",").map(Number) : [-45, -170, 65, 170];
  const squeeze = east - west > 120 ? 0.85 : Math.max(Math.cos(((south + north) / 360) * Math.PI), 0.6);
  const fitting = Math.min(
    (width - 56) / squeeze / Math.max(east - west, FEWEST_DEGREES),
    (height - 44) / (north - south),
  );
  const perLon = Math.max(fitting * squeeze, width / 360);
  const perLat = Math.min(perLon / squeeze, (height - 24) / (north - south));
  const reach = width / 2 / perLon;
  const middle = { lat: (south + north) / 2, lon: clamp((west + east) / 2, reach - 190, 190 - reach) };
  return {
    pointOf: ({ lat, lon }) => ({
      x: width / 2 + (lon - middle.lon) * perLon,
      y: height / 2 - (lat - middle.lat) * perLat,
    }),
    placeAt: (x, y) => [middle.lat - (y - height / 2) / perLat, middle.lon + (x - width / 2) / perLon],
  };
}

function drawLand({ placeAt }, width, height) {
  const dots = [];
  const near = [-1.2, -0.4, 0.4, 1.2];
  for (let y = DOT_PITCH / 2; y < height; y += DOT_PITCH) {
    for (let x = DOT_PITCH / 2; x < width; x += DOT_PITCH) {
      if (near.some((dx) => near.some((dy) => isLand(...placeAt(x + dx, y + dy))))) dots.push(`M${x} ${y}h0`);
    }
  }
  return svg("path", { class: "land", d: dots.join("") });
}

/** Places too close to tell apart share a circle, which stands at the one with most snippets. */
function clustersOf(matches, { pointOf }) {
  const clusters = [];
  const totals = new Map();
  for (const { place, size } of matches) totals.set(place.name, (totals.get(place.name) ?? 0) + size);
  for (const match of matches.toSorted((a, b) => totals.get(b.place.name) - totals.get(a.place.name))) {
    const point = pointOf(match.place);
    const cluster = clusters.find(({ x, y }) => Math.hypot(x - point.x, y - point.y) < CLUSTER_PIXELS);
    if (cluster) cluster.matches.push(match);
    else clusters.push({ ...point, matches: [match] });
  }
  return clusters
    .map((cluster) => ({ ...cluster, size: sum(cluster.matches.map((match) => match.size)) }))
    .sort(ORDERS.size);
}

/** Names for the biggest circles, each on a side where it covers nothing. */
function drawNames(clusters, width) {
  const taken = clusters.map(({ x, y, r }) => ({ left: x - r, right: x + r, y, half: r }));
  return clusters.slice(0, 12).map(({ x, y, r, matches }) => {
    const { name } = matches[0].place;
    const length = name.length * 6 + 3;
    const centred = Math.min(x - length / 2, width - length - 1);
    const sides = [
      [x + r + 3, y],
      [x - r - 3 - length, y],
      [centred, y + r + 8],
      [centred, y - r - 8],
    ];
    const box = sides
      .map(([left, middle]) => ({ left, right: left + length, y: middle, half: 6 }))
      .find(
        (own) =>
          own.left > 0 &&
          own.right < width &&
          !taken.some(
            (other) =>
              own.left < other.right && own.right > other.left && Math.abs(own.y - other.y) < own.half + other.half,
          ),
      );
    if (!box) return null;
    taken.push(box);
    return svg("text", { class: "name", x: box.left + length / 2, y: box.y }, name);
  });
}

function showMap(view) {
  const { clientWidth: width, clientHeight: height } = byId("map");
  const placed = view.matches.filter((match) => match.place);
  const projection = projectionFor(
    placed.map((match) => match.place),
    width,
    height,
  );
  const clusters = clustersOf(placed, projection);
  for (const cluster of clusters) cluster.r = 3 + 8 * Math.sqrt(cluster.size / clusters[0].size);
  const circles = clusters.map(({ x, y, r, size, matches }) => {
    const places = matches.map((match) => match.place);
    const names = tally(places.map((place) => place.name))
      .slice(0, 4)
      .map(([name]) => name);
    return svg(
      "a",
      { class: "spot", href: linkTo({ place: areaOf(places) }), tabindex: -1 },
      svg("title", {}, `${names.join(", ")}: ${counted(matches.length, "event")}, ${counted(size, "snippet")}`),
      svg("circle", { cx: x, cy: y, r }),
    );
  });
  const label = { width, height, role: "img", "aria-label": "Map of the events" };
  show("map", svg("svg", label, drawLand(projection, width, height), circles, drawNames(clusters, width)));
}
