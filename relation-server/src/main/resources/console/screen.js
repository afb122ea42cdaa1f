// Redraws the whole page after any change, and holds what it has fetched for as long as a view asks for that by name.
let draw;
let frame;
let slots = new Map();
let earlier;

export function show(drawPage) {
  draw = drawPage;
  redraw();
}

/** A hidden tab gets no frames, so it polls nothing. */
export function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    [earlier, slots] = [slots, new Map()];
    draw();
  });
}

/** The last `value` or `error` of some work. Of runs that overlap, the later one counts. */
export class Slot {
  busy = false;
  #runs = 0;

  async run(work) {
    const run = ++this.#runs;
    this.busy = true;
    redraw();
    const outcome = await work().then(
      (value) => ({ value, error: undefined }),
      (error) => ({ error }),
    );
    if (run === this.#runs) Object.assign(this, outcome, { busy: false });
    redraw();
  }
}

export function slot(name) {
  if (!slots.has(name)) slots.set(name, earlier.get(name) ?? new Slot());
  return slots.get(name);
}

/** Fetches again when `version` changes. The old value stays until then, and with it the focus. */
export function load(name, fetcher, version = '') {
  const loaded = slot(name);
  if (loaded.version !== version) {
    loaded.version = version;
    loaded.run(fetcher);
  }
  return loaded;
}

/** Fetches again and again, resting `restMs(value)` in between. */
export function poll(name, fetcher, restMs) {
  const polled = slot(name);
  const rest = () => {
    clearTimeout(polled.timer);
    polled.timer = setTimeout(() => refresh([polled]), restMs(polled.value));
  };
  return load(name, () => fetcher().finally(rest));
}

export function refresh(stale = slots.values()) {
  for (const each of stale) each.version = undefined;
  redraw();
}
