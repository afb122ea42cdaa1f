// One page of a list of users. Its cursor is a parameter of the URL.
import { html } from './lit-html.js';
import { get } from './api.js';
import { button, loaded, provenance, userLink } from './parts.js';
import { changed, go, here, link } from './place.js';
import { load } from './screen.js';
import { number, time } from './words.js';

const PAGE_SIZE = 10;

const table = (owner, items) => html`
  <table class="users">
    <thead><tr><th scope="col">User</th><th scope="col">Since (UTC)</th><td></td></tr></thead>
    <tbody>
      ${items.map(
        ({ userId, since }) => html`<tr>
          <th scope="row">${userLink(userId)}</th>
          <td><time datetime=${since}>${time(since)}</time></td>
          <td>
            <a class="secondary" href=${link('compare', { a: owner, b: userId })} aria-label="Compare with ${userId}">Compare</a>
          </td>
        </tr>`,
      )}
    </tbody>
  </table>`;

export function pagedList(owner, path, cursorName) {
  const cursor = here().params[cursorName];
  const fetchPage = () => get(`users/${owner}/${path}`, { limit: PAGE_SIZE, ...(cursor && { cursor }) });
  const page = load(`${owner}/${path}`, fetchPage, cursor);
  const turnTo = (next) => () => go(changed({ [cursorName]: next }));
  const next = !page.error && page.value?.nextCursor;
  const summary = (value) =>
    html`${value.total === undefined ? '' : html`<small>${number(value.total)} in all ·</small>`} ${provenance(value)}`;
  return html`
    ${loaded(page, ({ items }) => (items.length ? table(owner, items) : html`<p class="muted nobody">Nobody.</p>`))}
    <div class="pager">
      <span role="status">${page.value && !page.error ? summary(page.value) : ''}</span>
      ${button('Newest', Boolean(cursor), turnTo(''))} ${button('Older', Boolean(next), turnTo(next))}
    </div>`;
}
