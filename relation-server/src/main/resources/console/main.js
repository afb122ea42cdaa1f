// The frame around the pages, and the choice of page.
import { html, render } from './lit-html.js';
import { comparePage } from './compare.js';
import { flowPage } from './flow.js';
import { here, link, takeToken } from './place.js';
import { redraw, show } from './screen.js';
import { session, signOut, storedToken } from './session.js';
import { signIn, signInPage } from './sign-in.js';
import { userPage } from './user.js';
import { verifyPage } from './verify.js';

const PAGES = new Map([
  ['flow', { title: 'Data flow', view: flowPage }],
  ['user', { title: 'User', view: userPage }],
  ['compare', { title: 'Compare', view: comparePage }],
  ['verify', { title: 'Verify', view: verifyPage }],
]);
const SIGN_IN = { title: 'Sign in', view: signInPage };

const menu = (current) => html`
  <nav aria-label="Pages">
    ${[...PAGES].map(
      ([name, page]) => html`<a href=${link(name)} aria-current=${page === current ? 'page' : 'false'}>${page.title}</a>`,
    )}
  </nav>
  <button class="outline secondary" @click=${() => signOut()}>Sign out</button>`;

let shownPage;

function draw() {
  const { name, params } = here();
  const page = session.token ? (PAGES.get(name) ?? PAGES.get('flow')) : SIGN_IN;
  const focused = document.activeElement;
  render(
    html`
      <header class="container">
        <strong><img src="console/icon.svg" alt="" width="26" height="26"> Relation</strong>
        ${session.token && menu(page)}
      </header>
      <main class="container" tabindex="-1" aria-label=${page.title}>${page.view(params)}</main>`,
    document.body,
  );
  document.title = `${page.title} · Relation`;
  // No page loads, so the keyboard and a screen reader have to be taken to what is new.
  if ((shownPage && page !== shownPage) || !focused.isConnected) document.querySelector('main').focus();
  shownPage = page;
}

function arrive(fallbackToken) {
  const token = takeToken() ?? fallbackToken;
  if (token) signIn(token);
  redraw();
}

addEventListener('hashchange', () => arrive());
arrive(storedToken());
show(draw);
