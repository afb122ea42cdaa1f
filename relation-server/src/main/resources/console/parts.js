// The small pieces that several pages share.
import { html } from './lit-html.js';
import { link } from './place.js';
import { duration, title } from './words.js';

export const failure = (error) =>
  error &&
  html`<p role="alert" class="notice bad">
    ${error.message}. ${error.code && html`<code>${error.status} ${error.code}</code>`}
  </p>`;

export function loaded({ value, error, busy }, view) {
  if (error) return failure(error);
  return value ? html`<div class=${busy ? 'waiting' : ''}>${view(value)}</div>` : html`<p aria-busy="true">Loading</p>`;
}

export const provenance = ({ source, staleMs }) => html`
  <small class="muted">
    From ${source === 'local' ? 'memory' : title(source)}${staleMs && html`, <span class="warn">up to ${duration(Number(staleMs))} old</span>`}
  </small>`;

export const state = (tone, text) => html`<span class="state ${tone}">${text}</span>`;

export const userLink = (id) => html`<a href=${link('user', { id })}>${id}</a>`;

/** Unlike `disabled`, this leaves the focus where it is. */
export const button = (label, isEnabled, act, style = 'outline secondary') =>
  html`<button class=${style} aria-disabled=${!isEnabled} @click=${() => isEnabled && act()}>${label}</button>`;

export const idField = (name, label, value = '', isRequired = true) => html`
  <label>
    ${label}
    <input name=${name} .value=${value} ?required=${isRequired} inputmode="numeric" autocomplete="off">
  </label>`;

/** Ids go into paths, so only digits may pass. The server judges their size. */
export function withIds(ids, view) {
  const bad = ids.find((id) => !/^\d+$/.test(id));
  return bad === undefined ? view() : failure(new Error(`A user id is a whole number, and “${bad}” is not`));
}

export const submitted = (handle) => (event) => {
  event.preventDefault();
  const fields = [...new FormData(event.target, event.submitter)];
  handle(Object.fromEntries(fields.map(([name, value]) => [name, value.trim()])));
};
