// Numbers, times and texts for people. Times are UNIX seconds, and are shown in UTC.

const MINUTE = 60;
const HOUR = 3600;
const DAY = 24 * HOUR;

const numberFormat = new Intl.NumberFormat("en");
const number = (value) => numberFormat.format(value);
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const greatest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);
const smallest = (values) => -greatest(values.map((value) => -value));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const dateOf = (time) => new Date(time * 1000);
const year = (time) => String(dateOf(time).getUTCFullYear());
const month = (time) => MONTHS[dateOf(time).getUTCMonth()];
const day = (time) => `${dateOf(time).getUTCDate()} ${month(time)}`;
const isoMinute = (time) => dateOf(time).toISOString().slice(0, -8);
const clock = (time) => isoMinute(time).slice(-5);
const moment = (time) => `${day(time)}, ${clock(time)}`;
const fullMoment = (time) => `${day(time)} ${year(time)}, ${clock(time)}`;
const fromIso = (text) => Date.parse(`${text}Z`) / 1000;

function duration(seconds) {
  if (seconds < HOUR) return `${Math.max(1, Math.round(seconds / MINUTE))} min`;
  return seconds < 2 * DAY ? `${Math.round(seconds / HOUR)} h` : `${Math.round(seconds / DAY)} days`;
}

function period(first, last) {
  if (Math.floor(first / DAY) === Math.floor(last / DAY)) return `${fullMoment(first)} – ${clock(last)}`;
  return `${year(first) === year(last) ? moment(first) : fullMoment(first)} – ${fullMoment(last)}`;
}

const regionNames = new Intl.DisplayNames("en", { type: "region" });
const countryName = (code) => (/^[A-Z]{2}$/.test(code) ? regionNames.of(code) : code);

/** What searches compare: no letter case, no accents. */
const plain = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize();

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

/** Undoes the escapes that some platforms export, and drops the codes that could hide or reorder text. */
const readable = (text) =>
  text
    .replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name])
    .replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "");
