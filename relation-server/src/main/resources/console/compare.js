// The page of two users: how each stands with the other, the writes that change it, and whom they share.
import { html } from './lit-html.js';
import { get, write } from './api.js';
import { pagedList } from './list.js';
import { button, failure, idField, loaded, provenance, state, submitted, userLink, withIds } from './parts.js';
import { go, link } from './place.js';
import { load, refresh, slot } from './screen.js';

function standing({ following, requested, blocking, muting }) {
  const follow = following ? state('good', 'Follows') : requested ? state('warn', 'Asked to follow') : state('', 'Does not follow');
  return html`${follow} ${blocking ? state('bad', 'Blocks') : ''} ${muting ? state('warn', 'Mutes') : ''}`;
}

function direction(from, to) {
  const relationship = load(`${from} with ${to}`, () => get(`users/${from}/relationships`, { ids: to }));
  const written = slot(`write of ${from} to ${to}`);
  const isReady = !written.busy && !relationship.busy;
  const toggle = (list, isOn) =>
    written.run(() => write(isOn ? 'DELETE' : 'PUT', `users/${from}/${list}/${to}`).finally(refresh));
  const mayBlock = () => confirm(`Have ${from} block ${to}? This ends their follows both ways, and unblocking restores none.`);
  const controls = ({ following, requested, blocking }) => html`
    ${button(following ? 'Unfollow' : requested ? 'Cancel request' : 'Follow', isReady, () => toggle('following', following || requested), '')}
    ${button(blocking ? 'Unblock' : 'Block', isReady, () => (blocking || mayBlock()) && toggle('blocking', blocking))}`;
  return html`
    <article class="direction" aria-label="${from} towards ${to}">
      <h2>${userLink(from)} → ${userLink(to)}</h2>
      ${loaded(relationship, (answer) => html`
        <p role="status">${standing(answer.items[0])} ${provenance(answer)}</p>
        <div>${controls(answer.items[0])}</div>`)}
      ${written.busy ? '' : failure(written.error)}
    </article>`;
}

const shared = (heading, meaning, list) => html`
  <article aria-label=${heading}><h2>${heading}</h2><p class="muted">${meaning}</p>${list}</article>`;

const comparison = (a, b) => html`
  <div class="halves">
    ${direction(a, b)} ${direction(b, a)}
    ${shared('Common following', 'Those whom both follow.', pagedList(a, `common-following/${b}`, 'common'))}
    ${shared('Known followers', `Those whom ${a} follows who follow ${b}.`, pagedList(a, `known-followers/${b}`, 'known'))}
  </div>`;

export const comparePage = ({ a, b }) => html`
  <h1>Compare two users</h1>
  <form class="inline" @submit=${submitted((fields) => go(link('compare', fields)))}>
    ${idField('a', 'User id', a)} ${idField('b', 'Other user id', b)} <button>Compare</button>
  </form>
  ${a && b
    ? withIds([a, b], () => comparison(a, b))
    : html`<p class="muted">See how they stand and whom they share, and follow or block on behalf of either.</p>`}`;
