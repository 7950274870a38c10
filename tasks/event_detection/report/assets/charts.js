// Bars over time. The volume chart and the lanes share one scale, so their bars line up.

const BAR_PITCH = 3.5;
const BAR_LENGTHS = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 10080].map((minutes) => minutes * MINUTE);
const TICK_LENGTHS = [...BAR_LENGTHS, ...[14, 31, 61, 92, 183, 366, 1830, 7320].map((days) => days * DAY)];
const TICK_PITCH = 64;
const PINS = 10;

function timeScale({ first, stop }, width) {
  const [start, end] = [timeOf(first), timeOf(Math.max(stop, first + 1))];
  const shortest = ((end - start) * BAR_PITCH) / width;
  const length =
    BAR_LENGTHS.find((each) => each >= shortest && each % report.step === 0) ??
    Math.ceil(shortest / report.step) * report.step;
  const x = (time) => ((clamp(time, start, end) - start) / (end - start)) * width;
  return { start, end, width, length, x, timeAt: (at) => start + clamp(at / width, 0, 1) * (end - start) };
}

const barStart = (time, scale) => Math.floor(time / scale.length) * scale.length;
const perBar = (scale) =>
  `per ${duration(scale.length)
    .replace(/^1 h$/, "hour")
    .replace(/^24 h$/, "day")}`;

/** A map from each bar's starting time to its number of snippets. */
function barsOf(series, scale) {
  const bars = new Map();
  for (const [step, snippets] of series) {
    const start = barStart(timeOf(step), scale);
    bars.set(start, (bars.get(start) ?? 0) + snippets);
  }
  return bars;
}

const peakOf = (bars) => Math.max(1, greatest([...bars.values()]));
const peakTime = (bars) => [...bars].reduce((best, bar) => (bar[1] > best[1] ? bar : best))[0];

function drawBars(bars, scale, base, unit, className) {
  const outlines = [...bars]
    .filter(([, snippets]) => snippets)
    .map(([start, snippets]) => {
      const left = scale.x(start);
      const width = Math.max(scale.x(start + scale.length) - left - 1, 1).toFixed(1);
      return `M${left.toFixed(1)} ${base}v-${Math.max(snippets * unit, 1.5).toFixed(1)}h${width}V${base}z`;
    });
  return svg("path", { class: className, d: outlines.join("") });
}

/** Round times, each with its label. */
function ticksOf(scale) {
  const shortest = ((scale.end - scale.start) * TICK_PITCH) / scale.width;
  const length = TICK_LENGTHS.find((each) => each >= shortest) ?? shortest;
  const ticks = [];
  if (length < 31 * DAY) {
    for (let time = Math.ceil(scale.start / length) * length; time < scale.end; time += length) {
      ticks.push({ time, label: time % DAY ? clock(time) : day(time), isMajor: time % DAY === 0 });
    }
    return ticks;
  }
  const months = Math.round(length / (30.5 * DAY));
  for (let count = 0, time = -Infinity; time < scale.end; count += months) {
    time = Date.UTC(year(scale.start), count) / 1000;
    ticks.push({ time, label: count % 12 ? month(time) : year(time), isMajor: count % 12 === 0 });
  }
  return ticks.filter(({ time }) => time >= scale.start && time < scale.end);
}

function axisLabels(scale) {
  return ticksOf(scale)
    .filter(({ time }) => scale.x(time) < scale.width - 40)
    .map(({ time, label, isMajor }) =>
      html("span", { class: isMajor ? "major" : "", style: `left: ${scale.x(time)}px` }, label),
    );
}

function gridLines(scale, height) {
  const lines = ticksOf(scale).map(({ time }) => `M${Math.round(scale.x(time)) + 0.5} 0V${height}`);
  return svg("path", { class: "grid", d: lines.join("") });
}

/** The first events' numbers, each above its busiest bar, and moved up where it would cover another. */
function drawPins(matches, scale, topOf) {
  const placed = [];
  const pins = matches.slice(0, PINS).map(({ event, series }, index) => {
    const time = peakTime(barsOf(series, scale));
    const x = (scale.x(time) + scale.x(time + scale.length) - 1) / 2;
    let y = smallest([-2, -1, 0, 1, 2].map((bars) => topOf(time + bars * scale.length))) - 16;
    while (placed.some((pin) => Math.hypot(pin.x - x, pin.y - y) < 20)) y -= 4;
    if (y < 6) return null;
    placed.push({ x, y });
    return svg(
      "a",
      { class: "pin", href: linkTo({ event: event.id }), tabindex: -1 },
      svg("title", {}, event.headline),
      svg("path", { d: `M${x} ${y + 9}V${topOf(time) - 1}` }),
      svg("circle", { cx: x, cy: y, r: 9 }),
      svg("text", { x, y }, String(index + 1)),
    );
  });
  // A higher pin's stem passes behind those below it.
  return pins.reverse();
}

/** Pointing at the chart reads a bar out, and dragging across it chooses a time. */
function drawBrush(scale, height, describe) {
  const band = svg("rect", { class: "band", height });
  const surface = svg("rect", { class: "surface", width: scale.width, height });
  const barAt = (pointer) => {
    const time = scale.timeAt(pointer.clientX - surface.getBoundingClientRect().left);
    return barStart(Math.min(time, scale.end - 1), scale);
  };
  let anchor = null;
  const spanTo = (bar) => [Math.min(anchor ?? bar, bar), Math.max(anchor ?? bar, bar) + scale.length];
  surface.onpointerdown = (pointer) => {
    anchor = barAt(pointer);
    surface.setPointerCapture(pointer.pointerId);
  };
  surface.onpointermove = (pointer) => {
    const [from, to] = spanTo(barAt(pointer));
    fill(band, { x: scale.x(from), width: scale.x(to) - scale.x(from) }, []);
    describe(from, to);
  };
  surface.onpointerup = (pointer) => {
    const [from, to] = spanTo(barAt(pointer));
    anchor = null;
    if (to - from > scale.length) choose({ from: isoMinute(from), to: isoMinute(to) });
  };
  surface.onpointerleave = () => {
    anchor = null;
    band.setAttribute("width", 0);
    describe();
  };
  return [band, surface];
}

function showVolume(view, scale) {
  const height = byId("volume").clientHeight;
  const all = barsOf(within(report.series, view.steps), scale);
  const inEvents = barsOf(
    view.matches.flatMap((match) => match.series),
    scale,
  );
  // A snippet can be in several events.
  for (const [start, snippets] of inEvents) inEvents.set(start, Math.min(snippets, all.get(start)));
  const unit = (height - 44) / peakOf(all);
  const describe = (from, to) => {
    if (from === undefined) {
      const keys = [html("i", { class: "key all" }), `snippets ${perBar(scale)}`, html("i", { class: "key" })];
      return show("legend", keys, "in these events", html("span", { class: "hint" }, " · drag to zoom"));
    }
    const total = (bars) => sizeOf([...bars].filter(([start]) => start >= from && start < to));
    show(
      "legend",
      `${moment(from)}, ${duration(to - from)}: ${counted(total(all), "snippet")}, ${number(total(inEvents))} in events`,
    );
  };
  describe();
  const chart = svg(
    "svg",
    { width: scale.width, height, role: "img", "aria-label": "Snippets over time" },
    gridLines(scale, height),
    svg("path", { class: "grid", d: `M0 44.5H${scale.width}` }),
    drawBars(all, scale, height, unit, "all"),
    drawBars(inEvents, scale, height, unit, "bars"),
    svg("text", { class: "label", x: scale.width, y: 39, "text-anchor": "end" }, number(peakOf(all))),
    drawBrush(scale, height, describe),
    drawPins(view.matches, scale, (time) => height - (all.get(time) ?? 0) * unit),
  );
  show("volume", chart);
}
