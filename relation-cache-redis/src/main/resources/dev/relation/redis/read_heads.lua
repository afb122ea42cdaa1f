-- Reads both counts of a user and their pairs with some others, and begins a fill of each side that lacks any.
--
-- KEYS:   head and log of the outgoing side, head and log of the incoming side
-- ARGV:   epoch, the ids of the others
-- Result: for each side {count or -1, a byte of flags for each other or 255 if unknown, marker or ''}
local function read(key, log)
  local head = head_of(key)
  if not head then
    return { -1, string.rep('\255', #ARGV - 1), begin_fill(log) }
  end
  local flags = #ARGV > 1 and redis.call('HMGET', key, unpack(ARGV, 2)) or {}
  local complete = true
  for i = 1, #flags do
    if not flags[i] or #flags[i] ~= 1 then
      flags[i] = '\255'
      complete = false
    end
  end
  return { head.count, table.concat(flags), complete and '' or begin_fill(log) }
end

return { read(KEYS[1], KEYS[2]), read(KEYS[3], KEYS[4]) }
