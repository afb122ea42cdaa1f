// Draws shards, lanes, copies and reads. The boxes of a column are equally tall, so the wires need no measuring.
import { html, svg } from './lit-html.js';
import { state } from './parts.js';
import { toneOf, worst } from './topology.js';
import { duration, number, percent, title } from './words.js';

const MOST_BOXES = 8;
const ROLES = new Map([['local', 'this instance'], ['mysql', 'follower tables; loads memory']]);

/** Neighbours share a box once there are too many. */
function boxesOf(shards) {
  const size = Math.ceil(shards.length / MOST_BOXES);
  return [...Map.groupBy(shards, (_, index) => Math.floor(index / size)).values()];
}

const middle = (index, of) => (100 * (index + 0.5)) / of;

const wire = (from, to, look, share = 0) =>
  svg`<path class=${look} .style=${`--share: ${share}`} d="M0 ${from} C50 ${from} 50 ${to} 100 ${to}"/>`;

const wires = (paths) =>
  html`<div class="wires"><svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${paths}</svg></div>`;

function laneWire(shards, from, copy, to) {
  const lanes = copy.lanes.filter((lane) => shards.some((shard) => shard.name === lane.source));
  const isCut = !copy.up || shards.some((shard) => !shard.up);
  return lanes.length ? wire(from, to, `lane ${isCut ? 'bad' : toneOf(worst(lanes).state)}`) : '';
}

function shardBox(shards) {
  const down = shards.filter((shard) => !shard.up).length;
  const isOne = shards.length === 1;
  return html`<li>
    <div class="box shard ${down ? 'down' : ''}">
      <strong>${shards[0].name}${isOne ? '' : `–${shards.at(-1).name.replace(/\D+/, '')}`}</strong>
      ${down ? state('bad', isOne ? 'down' : `${down} down`) : state('good', 'up')}
    </div>
  </li>`;
}

function copyBox({ name, up, lanes, isChosen, share }, hasReads) {
  const lane = worst(lanes);
  const condition = !up ? 'down' : lanes.length ? lane.state : 'up';
  return html`<li>
    <div class="box copy ${up ? '' : 'down'} ${isChosen ? 'chosen' : ''}" data-store=${name}>
      <div>
        <strong>${title(name)}</strong> <small class="muted role">${ROLES.get(name)}</small>
        ${isChosen ? html`<mark>fallback</mark>` : ''}
      </div>
      <div>
        ${state(toneOf(condition), condition)}
        <span class="muted lag">${lane.lagMs === undefined ? '' : `lag ${duration(lane.lagMs)}`}</span>
      </div>
      ${hasReads && share !== undefined
        ? html`<div class="share"><strong>${percent(share)}</strong> <small class="muted">of reads</small></div>`
        : ''}
    </div>
  </li>`;
}

function readsBox(total, windowMs) {
  if (!windowMs) return html`<div class="box reads"><small class="muted">counting</small></div>`;
  const rate = (1000 * total) / windowMs;
  return html`<div class="box reads">
    <strong>${number(rate < 10 ? Math.ceil(10 * rate) / 10 : Math.round(rate))}</strong>
    reads/s <small class="muted">last ${Math.max(1, Math.round(windowMs / 1000))} s</small>
  </div>`;
}

export function diagram({ shards, copies: bare }, { windowMs = 0, bySource = {} } = {}) {
  const total = Object.values(bySource).reduce((sum, reads) => sum + reads, 0);
  const boxes = boxesOf(shards);
  const copies = bare.map((copy, index) => ({
    ...copy,
    at: middle(index, bare.length),
    share: copy.name in bySource ? bySource[copy.name] / (total || 1) : undefined,
  }));
  const readWire = ({ at, share, isChosen }) =>
    wire(at, 50 + (at - 50) / 8, `read ${share ? 'used' : ''} ${isChosen ? 'chosen' : ''}`, share);
  return html`
    <div class="diagram ${boxes.length > MOST_BOXES / 2 ? 'crowded' : ''}">
      <section>
        <h2>Truth</h2>
        <ul>${boxes.map(shardBox)}</ul>
      </section>
      ${wires(boxes.map((box, index) => copies.map((copy) => laneWire(box, middle(index, boxes.length), copy, copy.at))))}
      <section>
        <h2>Copies</h2>
        <ul>${copies.map((copy) => copyBox(copy, total > 0))}</ul>
      </section>
      ${wires(copies.filter((copy) => copy.share !== undefined).map(readWire))}
      <section>
        <h2>Reads</h2>
        <ul><li>${readsBox(total, windowMs)}</li></ul>
      </section>
    </div>
    <small class="muted">
      The shares are of this instance’s reads. Memory loads most misses straight from MySQL. The fallback gets the rest,
      such as deep pages.
    </small>`;
}
