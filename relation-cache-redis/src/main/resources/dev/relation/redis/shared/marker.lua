-- A fill log is a ZSET: a marker with score -1, then the changes that arrived since, scored by sequence number.
-- All fills of one side of a user share it, so none deletes it: it expires.
local FILL_MILLIS = 5000

-- Here and in the other lookups, pcall makes a key of the wrong type read as absent.
local function marker_of(log)
  local marker = redis.pcall('ZRANGE', log, 0, 0)[1]
  if marker and marker:sub(1, #stamp + 1) == stamp .. ' ' then
    return marker
  end
end

local function begin_fill(log)
  local marker = marker_of(log)
  if not marker then
    -- The time tells this log from one that was evicted or expired, whose fills have missed changes.
    marker = stamp .. ' ' .. table.concat(redis.call('TIME'), '.')
    redis.call('UNLINK', log)
    redis.call('ZADD', log, -1, marker)
  end
  redis.call('PEXPIRE', log, FILL_MILLIS)
  return marker
end
