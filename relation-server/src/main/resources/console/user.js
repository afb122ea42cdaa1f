// The page of one user: counts, privacy, lists and neighbourhood.
import { html } from './lit-html.js';
import { get } from './api.js';
import { pagedList } from './list.js';
import { neighbourhood } from './neighbourhood.js';
import { idField, loaded, provenance, submitted, withIds } from './parts.js';
import { go, link } from './place.js';
import { load } from './screen.js';
import { number } from './words.js';

const LISTS = new Map([
  ['followers', 'Followers'],
  ['following', 'Following'],
  ['mutuals', 'Mutuals'],
  ['requests', 'Requests'],
  ['requested', 'Requested'],
  ['blocking', 'Blocking'],
  ['muting', 'Muting'],
]);

const figure = (name, value) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`;

/** Privacy needs the user's shard and the counts do not, so each fails alone. */
const summary = (id) => html`
  <article class="summary" aria-live="polite">
    <h2>User ${id}</h2>
    ${loaded(
      load(`counts of ${id}`, () => get(`users/${id}/counts`)),
      (counts) => html`
        <dl>${figure('Followers', number(counts.followers))} ${figure('Following', number(counts.following))}</dl>
        ${provenance(counts)}`,
    )}
    ${loaded(
      load(`settings of ${id}`, () => get(`users/${id}/settings`)),
      (settings) => html`<dl>${figure('Account', settings.private ? 'Private' : 'Public')}</dl>`,
    )}
    <p><a href=${link('compare', { a: id })}>Compare or follow</a> <a href=${link('verify', { user: id })}>Verify or repair</a></p>
  </article>`;

const lists = (id, shown) => html`
  <article>
    <nav class="tabs" aria-label="Lists">
      ${[...LISTS].map(
        ([list, label]) => html`<a href=${link('user', { id, list })} aria-current=${list === shown}>${label}</a>`,
      )}
    </nav>
    ${pagedList(id, shown, 'cursor')}
  </article>`;

const details = (id, list) => html`
  ${summary(id)}
  <div class="halves">
    ${lists(id, LISTS.has(list) ? list : 'followers')}
    <article><h2>Neighbourhood</h2>${neighbourhood(id)}</article>
  </div>`;

export const userPage = ({ id, list }) => html`
  <h1>Look up a user</h1>
  <form class="inline" @submit=${submitted((fields) => go(link('user', fields)))}>
    ${idField('id', 'User id', id)} <button>Look up</button>
  </form>
  ${id
    ? withIds([id], () => details(id, list))
    : html`<p class="muted">An unknown id reads as a user with no relations. The demo’s ids start at ${
        html`<a href=${link('user', { id: '1000001' })}>1000001</a>`}.</p>`}`;
