// The page that compares the copies with the truth, and repairs them.
import { html } from './lit-html.js';
import { call } from './api.js';
import { failure, idField, state, submitted } from './parts.js';
import { link } from './place.js';
import { Slot } from './screen.js';
import { session } from './session.js';
import { count, number } from './words.js';

/** The latest run outlasts a visit to another page, though not its admin. */
let latest = {};

function latestRun() {
  if (latest.token !== session.token) latest = { token: session.token, run: new Slot() };
  return latest.run;
}

async function verify(user, repair) {
  history.replaceState(null, '', link('verify', { user }));
  // All users may take hours, so there is no deadline.
  const { copies } = await call('POST', `admin/verify?${new URLSearchParams({ user, repair })}`, { signal: null });
  return { user, copies };
}

function verdict({ user, copies }) {
  const sum = (field) => copies.reduce((total, findings) => total + findings[field], 0);
  const [differences, repaired] = [sum('differences'), sum('repaired')];
  const whom = user ? `user ${user}` : 'all users';
  const missed = copies.filter(({ unchecked }) => unchecked);
  return html`
    ${missed.map(({ copy, unchecked }) => html`<p class="notice bad">${copy} was not compared. ${unchecked}</p>`)}
    <p class="notice ${repaired < differences ? 'bad' : 'good'}">
      ${differences
        ? `Found ${count(differences, 'difference')} for ${whom}, and repaired ${number(repaired)}.`
        : `Every ${missed.length ? 'other copy' : 'copy'} agrees with the truth for ${whom}.`}
    </p>`;
}

const row = ({ copy, checked, differences, repaired, unchecked }) => html`
  <tr>
    <th scope="row">${state(unchecked || repaired < differences ? 'bad' : 'good', copy)}</th>
    ${[checked, differences, repaired].map((figure) => html`<td>${unchecked ? '–' : number(figure)}</td>`)}
  </tr>`;

const report = ({ copies }) => html`
  <article>
    <table class="findings">
      <thead>
        <tr>${['Copy', 'Checked', 'Differ', 'Repaired'].map((name) => html`<th scope="col">${name}</th>`)}</tr>
      </thead>
      <tbody>${copies.map(row)}</tbody>
    </table>
    ${copies
      .filter(({ examples }) => examples.length)
      .map(({ copy, examples }) => html`
        <h2>Examples in ${copy}</h2>
        <ul>${examples.map((example) => html`<li><code>${example}</code></li>`)}</ul>`)}
  </article>`;

export function verifyPage({ user }) {
  const check = latestRun();
  const start = (fields) => check.busy || check.run(() => verify(fields.user, fields.repair));
  const done = !check.busy && !check.error && check.value;
  return html`
    <h1>Verify the copies</h1>
    <form class="inline" @submit=${submitted(start)}>
      ${idField('user', 'User id, or none for all', user, false)}
      <button name="repair" value="false" aria-disabled=${check.busy}>Verify</button>
      <button name="repair" value="true" aria-disabled=${check.busy} class="outline">Repair</button>
    </form>
    <p class="muted">
      Verify compares each copy with the truth. Repair also mends what differs. For all users, both scan every table while
      the service runs.
    </p>
    <div role="status">${check.busy ? html`<p aria-busy="true">Comparing</p>` : done ? verdict(done) : ''}</div>
    ${check.busy ? '' : failure(check.error)} ${done ? report(done) : ''}`;
}
