// The admin's token, which lasts as long as the tab.
import { redraw } from './screen.js';

const KEY = 'relation-token';

/** The candidate is a token that is being checked. */
export const session = { token: undefined, candidate: undefined, refusal: undefined };

export const storedToken = () => sessionStorage.getItem(KEY);

export function begin(token) {
  sessionStorage.setItem(KEY, token);
  Object.assign(session, { token, candidate: undefined, refusal: undefined });
  redraw();
}

/** Returns to the form. A reload tries the stored token again. */
export function suspend(refusal) {
  Object.assign(session, { token: undefined, candidate: undefined, refusal });
  redraw();
}

export function signOut(refusal) {
  sessionStorage.removeItem(KEY);
  suspend(refusal);
}
