// Turns the status into what is drawn. Shards, copies and lanes all come from it, so a new one needs nothing here.
const WORST_FIRST = ['unknown', 'rebuilding', 'behind', 'streaming'];

/** The follower tables lie beside the truth, and a read of either counts as MySQL's. */
const storeOf = (copy) => (copy === 'follower' ? 'mysql' : copy);

/** In the order of a read: memory first and MySQL last. */
const rank = (store) => (store === 'local' ? -1 : store === 'mysql' ? 1 : 0);

export const toneOf = (state) => ({ streaming: 'good', up: 'good', down: 'bad', unknown: 'bad' })[state] ?? 'warn';

/** The state and lag of the worst of these lanes. */
export function worst(lanes) {
  const lags = lanes.map((lane) => lane.lagMs).filter((lag) => lag !== undefined);
  return {
    state: WORST_FIRST.find((state) => lanes.some((lane) => lane.state === state)) ?? 'unknown',
    lagMs: lags.length ? Math.max(...lags) : undefined,
  };
}

export function topology({ stores, lanes, routes }) {
  const sources = new Set(lanes.map((lane) => lane.source));
  const byCopy = Map.groupBy(lanes, (lane) => storeOf(lane.copy));
  const names = new Set([...byCopy.keys(), ...stores.map((store) => store.name).filter((name) => !sources.has(name))]);
  const choices = routes.flatMap(({ shard, following, followers }) =>
    [...new Set([following, followers])].map((store) => ({ store, shard })),
  );
  const chosen = [...Map.groupBy(choices, (choice) => choice.store)]
    .map(([store, its]) => ({ store, shards: its.map((choice) => choice.shard) }))
    .sort((a, b) => b.shards.length - a.shards.length);
  return {
    shards: stores.filter((store) => sources.has(store.name)),
    copies: [...names]
      .sort((a, b) => rank(a) - rank(b))
      .map((name) => ({
        name,
        up: stores.find((store) => store.name === name)?.up ?? true,
        lanes: byCopy.get(name) ?? [],
        isChosen: chosen.some(({ store }) => store === name),
      })),
    chosen,
  };
}
