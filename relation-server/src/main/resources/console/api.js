// Calls the REST API. Ids stay strings throughout, since they exceed what a number holds.
import { session, signOut } from './session.js';

const PATIENCE_MS = 15_000;

/** Longer than a copy that passes for fresh can lack a write, at five times the default `max-staleness`. */
const WRITE_REMEMBERED_MS = 10_000;

let lastWrite = { until: 0 };

/** The answer's JSON, with the `source` and `staleMs` of its headers. It fails with the problem's own words. */
export async function call(method, path, { token = session.token, signal = AbortSignal.timeout(PATIENCE_MS) } = {}) {
  const headers = { Authorization: `Bearer ${token}` };
  if (Date.now() < lastWrite.until) headers['Relation-Token'] = lastWrite.token;
  const response = await fetch(`v1/${path}`, { method, headers, signal }).catch((cause) => {
    throw new Error(cause.name === 'TimeoutError' ? 'The server did not answer in time' : 'The server cannot be reached');
  });
  const body = await response.json().catch(() => null);
  if (response.ok && body) {
    return { ...body, source: response.headers.get('Relation-Source'), staleMs: response.headers.get('Relation-Stale-Ms') };
  }
  const { status } = response;
  const error = Object.assign(new Error(body?.detail ?? `The server answered ${status}`), { status, code: body?.code });
  if (status === 401 && token === session.token) signOut(new Error(`You were signed out. ${error.message}`));
  throw error;
}

export const get = (path, query) => call('GET', query ? `${path}?${new URLSearchParams(query)}` : path);

/** The reads that follow reflect it. */
export async function write(method, path) {
  const written = await call(method, path);
  lastWrite = { token: written.token, until: Date.now() + WRITE_REMEMBERED_MS };
  return written;
}
