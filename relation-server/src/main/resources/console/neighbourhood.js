// Draws a user's newest follows and followers on a ring, with the follows among them.
import { html, svg } from './lit-html.js';
import { get } from './api.js';
import { loaded } from './parts.js';
import { link } from './place.js';
import { load } from './screen.js';

/** Each neighbour costs one read. */
const PER_LIST = 16;
const RADIUS = 150;
const KINDS = [
  { name: 'mutual', label: 'Both ways', holds: (to) => to.following && to.followedBy },
  { name: 'followed', label: 'Following', holds: (to) => to.following && !to.followedBy },
  { name: 'follower', label: 'Follower', holds: (to) => !to.following && to.followedBy },
];

async function fetchNeighbours(id) {
  const pages = await Promise.all(['following', 'followers'].map((list) => get(`users/${id}/${list}`, { limit: PER_LIST })));
  const ids = [...new Set(pages.flatMap((page) => page.items.map((item) => item.userId)))];
  const relationships = async (user) => (await get(`users/${user}/relationships`, { ids })).items;
  const [own, ...theirs] = await Promise.all([id, ...ids].map(relationships));
  const neighbours = KINDS.flatMap((kind) =>
    own
      .map((to, index) => ({
        ...to,
        kind,
        knows: theirs[index].filter((other) => other.following || other.followedBy).map((other) => other.userId),
      }))
      .filter(kind.holds),
  );
  return { neighbours, isCut: pages.some((page) => page.nextCursor) };
}

const short = (id) => (id.length > 10 ? `…${id.slice(-8)}` : id);

function point(degrees, radius) {
  const radians = (degrees * Math.PI) / 180;
  return `${radius * Math.cos(radians)} ${radius * Math.sin(radians)}`;
}

/** Bends towards the centre, the more the further apart its ends are. */
function chord(from, to) {
  const bend = 0.7 * RADIUS * Math.cos(((to - from) * Math.PI) / 360);
  return svg`<path class="chord" d="M${point(from, RADIUS)} Q${point((from + to) / 2, bend)} ${point(to, RADIUS)}"/>`;
}

function spoke({ userId, kind, following, followedBy, knows }, angles) {
  const angle = angles.get(userId);
  const isLeft = angle > 90;
  return svg`
    <g class="neighbour ${kind.name}">
      ${knows.filter((other) => angles.has(other)).map((other) => chord(angle, angles.get(other)))}
      <g transform="rotate(${angle})">
        <path class="spoke" d="M52 0 H${RADIUS - 12}"/>
        ${following ? svg`<path d="M${RADIUS - 8} 0 l-8 -3.5 v7 z"/>` : ''}
        ${followedBy ? svg`<path d="M46 0 l8 -3.5 v7 z"/>` : ''}
        <a href=${link('user', { id: userId })} aria-label="User ${userId}: ${kind.label}">
          <title>${userId}</title>
          <circle cx=${RADIUS} r="6"/>
          <text transform="translate(${RADIUS + 12}) rotate(${isLeft ? 180 : 0})" text-anchor=${isLeft ? 'end' : 'start'}
            dy=".35em">${short(userId)}</text>
        </a>
      </g>
    </g>`;
}

function ring(id, { neighbours, isCut }) {
  if (!neighbours.length) return html`<p class="muted nobody">This user follows nobody, and nobody follows them.</p>`;
  const angles = new Map(neighbours.map(({ userId }, index) => [userId, (360 * (index + 0.5)) / neighbours.length - 90]));
  return html`
    <svg class="ring" viewBox="-250 -250 500 500" role="group" aria-label="The neighbours of user ${id}">
      ${neighbours.map((neighbour) => spoke(neighbour, angles))}
      <circle class="centre" r="42"/>
      <text class="centre" text-anchor="middle" dy=".35em">${short(id)}</text>
    </svg>
    <p class="legend">${KINDS.map(({ name, label }) => html`<span class="state ${name}">${label}</span>`)}</p>
    <small class="muted">
      ${isCut ? `Only the newest ${PER_LIST} of each list are drawn.` : ''} A grey curve is a follow between two neighbours.
    </small>`;
}

export const neighbourhood = (id) =>
  loaded(load(`neighbours of ${id}`, () => fetchNeighbours(id)), (found) => ring(id, found));
