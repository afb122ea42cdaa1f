-- Ends a fill of a count and some pairs: stores the snapshot with the changes that it missed. Safe however late it runs.
--
-- KEYS:   head, log
-- ARGV:   epoch, marker, milliseconds to live, the snapshot's sequence number, its count, then id and flags in turn
-- Result: {1} if stored, else {0}
local MAX_PAIRS = 1000
local key, snapshot = KEYS[1], { sequence = tonumber(ARGV[4]), count = tonumber(ARGV[5]) }
local missed = missed_by(snapshot.sequence, KEYS[2], ARGV[2])
local held = head_of(key)
if not missed or held and held.sequence > snapshot.sequence + #missed then
  return { 0 }
end

-- A head that is behind the snapshot keeps its own sequence number, since its other pairs still need the changes in
-- between. Those leave the new pairs as the snapshot has them.
local fields = { unpack(ARGV, 6) }
if not held or redis.call('HLEN', key) - HEAD_FIELDS + #fields / 2 > MAX_PAIRS then
  redis.call('UNLINK', key)
  write_head(key, snapshot, missed)
  redis.call('PEXPIRE', key, ARGV[3])
end
if #fields > 0 then
  local latest = {}
  for _, change in ipairs(missed) do
    latest[change.other] = change.flags
  end
  for i = 1, #fields, 2 do
    fields[i + 1] = latest[fields[i]] or fields[i + 1]
  end
  redis.call('HSET', key, unpack(fields))
end
return { 1 }
