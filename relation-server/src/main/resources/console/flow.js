// The page of the data flow: a verdict in words, the diagram, and every lane.
import { html } from './lit-html.js';
import { get } from './api.js';
import { diagram } from './diagram.js';
import { failure, state } from './parts.js';
import { poll } from './screen.js';
import { toneOf, topology, worst } from './topology.js';
import { all, count, duration, title } from './words.js';

const REST_MS = 1000;
const MOST_NAMED = 3;

const some = (names, noun) => (names.length > MOST_NAMED ? count(names.length, noun) : all(names));

function health({ stores, lanes }) {
  const down = stores.filter((store) => !store.up).map(({ name }) => (name.includes('-') ? name : title(name)));
  const late = lanes.filter((lane) => lane.state !== 'streaming').length;
  if (down.length) return ['bad', `${some(down, 'store')} ${down.length === 1 ? 'is' : 'are'} down.`];
  if (late) return ['warn', `${late} of ${lanes.length} lanes ${late === 1 ? 'is' : 'are'} not up to date.`];
  return ['good', `All ${stores.length} stores are up, and all ${lanes.length} lanes are streaming.`];
}

function verdict(status, [usual, ...others]) {
  const [tone, text] = health(status);
  const named = ({ store }) => html`<strong>${store ? title(store) : 'no store'}</strong>`;
  return html`
    <p role="status" class="notice ${tone}">
      <strong>${text}</strong> What memory can neither answer nor load goes to
      ${named(usual)}${others.map((other) => html`, or to ${named(other)} for ${some(other.shards, 'shard')}`)}.
    </p>`;
}

function laneCell(lanes) {
  if (!lanes.length) return html`<td></td>`;
  const { state: name, lagMs } = worst(lanes);
  const lag = lagMs === undefined ? '' : duration(lagMs);
  const late = lanes.filter((lane) => lane.target && lane.state !== 'streaming').map((lane) => lane.target);
  return html`<td>
    ${name === 'streaming'
      ? state('good', html`<span class="unseen">streaming, </span>${lag}`)
      : html`${state(toneOf(name), name)} <span>${lag}</span>`}
    ${late.length ? html`<small>to ${some(late, 'shard')}</small>` : ''}
  </td>`;
}

const laneTable = ({ shards, copies }) => html`
  <article>
    <h2 id="lanes">Lag of each lane</h2>
    <div class="overflow-auto" role="region" aria-labelledby="lanes" tabindex="0">
      <table class="lanes">
        <thead>
          <tr><th scope="col">Shard</th>${copies.map((copy) => html`<th scope="col">${title(copy.name)}</th>`)}</tr>
        </thead>
        <tbody>
          ${shards.map(
            ({ name }) => html`<tr>
              <th scope="row">${name}</th>
              ${copies.map((copy) => laneCell(copy.lanes.filter((lane) => lane.source === name)))}
            </tr>`,
          )}
        </tbody>
      </table>
    </div>
    <small class="muted">
      Lag is the age of the last heartbeat that a copy holds, so an idle lane shows up to a second. For MySQL it is that of
      the slowest follower table.
    </small>
  </article>`;

function live({ value: status, error }, reads) {
  const drawn = topology(status);
  return html`
    ${error ? '' : verdict(status, drawn.chosen)}
    <div class=${error || reads.error ? 'outdated' : ''}>
      <article>${diagram(drawn, reads.value)}</article>
      ${laneTable(drawn)}
    </div>`;
}

export function flowPage() {
  // The lanes grow with the square of the shards, so a large service is asked less often.
  const status = poll('status', () => get('admin/status'), (last) => REST_MS + (last?.lanes.length ?? 0));
  const reads = poll('reads', () => get('admin/reads'), () => REST_MS);
  const { users, follows } = status.value ?? {};
  return html`
    <div class="heading">
      <h1>Data flow</h1>
      ${users === undefined ? '' : html`<span class="muted">${count(users, 'user')} · ${count(follows, 'follow')}</span>`}
    </div>
    ${failure(status.error ?? reads.error)}
    ${status.value ? live(status, reads) : html`<p aria-busy=${!status.error}></p>`}`;
}
