-- A head is a Hash of 'stamp', 'seq' and 'count', and of pairs: the other user's id in 8 bytes -> a byte of flags.
local HEAD_FIELDS = 3

local function head_of(key)
  local fields = redis.pcall('HMGET', key, 'stamp', 'seq', 'count')
  local sequence, count = tonumber(fields[2]), tonumber(fields[3])
  if fields[1] == stamp and sequence and count then
    return { sequence = sequence, count = count }
  end
end
