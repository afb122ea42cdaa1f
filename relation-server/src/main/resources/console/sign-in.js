// Admits a token once the server has let it make an admin's call.
import { html } from './lit-html.js';
import { call } from './api.js';
import { failure, submitted } from './parts.js';
import { redraw } from './screen.js';
import { begin, session, signOut, suspend } from './session.js';

const NOT_AN_ADMIN = 'This token is not an admin’s. The console needs one with the admin scope';

/** A `refusal` is of the token itself. A `mishap`, such as an overloaded server, says nothing of it. */
async function check(token) {
  if (!/^[!-~]+$/.test(token)) return { refusal: new Error('This is not a token: a JWT is one word of ASCII') };
  try {
    await call('GET', 'admin/reads', { token });
    return {};
  } catch (error) {
    if (error.status === 403) return { refusal: new Error(NOT_AN_ADMIN) };
    return error.status === 401 ? { refusal: error } : { mishap: error };
  }
}

export async function signIn(text) {
  const token = text.replace(/^Bearer\s+/i, '');
  Object.assign(session, { candidate: token, refusal: undefined });
  redraw();
  const { refusal, mishap } = await check(token);
  // Another token may have come meanwhile, or the admin may have signed out.
  if (session.candidate !== token) return;
  if (refusal) signOut(refusal);
  else if (mishap) suspend(mishap);
  else begin(token);
}

export const signInPage = () => html`
  <article class="sign-in">
    <h1>Sign in</h1>
    <p>The console is for admins. Open the link that <code>relation up</code> printed, or paste a token.</p>
    <form @submit=${submitted(({ token }) => signIn(token))}>
      <label>Admin token <input name="token" type="password" autocomplete="off" required></label>
      <button aria-busy=${session.candidate !== undefined}>Sign in</button>
    </form>
    ${failure(session.refusal)}
    <p class="muted">On a local stack, <code>relation env</code> prints one. It is kept until this tab closes.</p>
  </article>`;
