-- Ends a fill of a list: stores the snapshot with the changes that it missed. Safe however late it runs.
--
-- KEYS:   list, log
-- ARGV:   epoch, marker, milliseconds to live, the snapshot's sequence number, its extent, its members in one
--         string, the cap
-- Result: {1} if stored, else {0}
local key, sequence, extent, members = KEYS[1], tonumber(ARGV[4]), ARGV[5], ARGV[6]
local missed = missed_by(sequence, KEYS[2], ARGV[2])
local held = list_of(key)
if not missed or held and held.sequence > sequence + #missed then
  return { 0 }
end

redis.call('UNLINK', key)
local BYTES_PER_CALL = 16 * 500
for first = 1, #members, BYTES_PER_CALL do
  local arguments = {}
  for at = first, math.min(first + BYTES_PER_CALL - 1, #members), 16 do
    arguments[#arguments + 1] = '0'
    arguments[#arguments + 1] = members:sub(at, at + 15)
  end
  redis.call('ZADD', key, unpack(arguments))
end
local label = label_of(sequence, extent)
redis.call('ZADD', key, 0, label)
redis.call('PEXPIRE', key, ARGV[3])
advance_list(key, { label = label, sequence = sequence, extent = extent }, missed, tonumber(ARGV[7]))
return { 1 }
