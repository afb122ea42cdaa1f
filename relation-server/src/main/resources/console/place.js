// What the page shows is in the fragment of its URL, as in #user?id=7, so that Back and links work.
import { refresh } from './screen.js';

export function here() {
  const [name, query] = location.hash.slice(1).split('?');
  return { name, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function link(name, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return `#${name}${query && '?'}${query}`;
}

/** A link to this page with some parameters changed. */
export function changed(params) {
  return link(here().name, { ...here().params, ...params });
}

export function go(target) {
  if (target === location.hash) refresh();
  else location.hash = target;
}

/** The token of a sign-in link, which leaves the address bar and the Back button. */
export function takeToken() {
  const token = /^#token=(.*)/.exec(location.hash)?.[1];
  if (token !== undefined) history.replaceState(null, '', location.pathname);
  return token;
}
