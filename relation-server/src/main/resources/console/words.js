// How names and numbers are put on the page.
const TITLES = new Map([['local', 'Memory'], ['mysql', 'MySQL']]);

export const title = (store) => TITLES.get(store) ?? store.charAt(0).toUpperCase() + store.slice(1);

export const number = (value) => value.toLocaleString('en');

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const all = (names) => new Intl.ListFormat('en-GB').format(names);

export const time = (text) => `${text.slice(0, 10)} ${text.slice(11, 19)}`;

export function duration(ms) {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 100_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${number(Math.round(ms / 60_000))} min`;
}

/** Never rounds a few reads to none, nor most to all. */
export function percent(share) {
  if (share > 0 && share < 0.01) return '<1%';
  if (share > 0.99 && share < 1) return '>99%';
  return `${Math.round(share * 100)}%`;
}
