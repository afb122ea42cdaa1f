-- A list is a ZSET whose scores are all 0. A member is 16 bytes: the time, then the id. One more member, the label,
-- starts with byte 255 and so sorts last. It holds the stamp, the sequence number and the extent: 'whole', 'capped',
-- or 'short' for a prefix that was loaded for a first page only.
local function list_of(key)
  local label = redis.pcall('ZRANGE', key, -1, -1)[1] or ''
  local stamped, sequence, extent = label:match('^\255(%S+) (%d+) (%a+)$')
  if stamped == stamp then
    return { label = label, sequence = tonumber(sequence), extent = extent }
  end
end
