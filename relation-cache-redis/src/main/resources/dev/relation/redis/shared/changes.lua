-- Moving entries forward, for the lane and for a fill that replays its log.

-- Ids stay bytes throughout: a Lua number would round those above 2^53.
local function decode(packed)
  local sequence, old, new, delta, flags = struct.unpack('>I8c16c16bB', packed)
  local follows = flags % 4 == 2
  return {
    sequence = sequence, old = old, new = new, other = new:sub(9), delta = delta, flags = string.char(flags),
    follows = follows, followed = follows and delta == 0 or delta < 0,
  }
end

local function decode_all(packed, first)
  local changes = {}
  for i = first, #packed do
    changes[#changes + 1] = decode(packed[i])
  end
  return changes
end

-- The changes that come after a sequence number, or nil if one of them is missing.
local function after(sequence, changes)
  local newer = {}
  for _, change in ipairs(changes) do
    local expected = sequence + #newer + 1
    if change.sequence > expected then
      return nil
    elseif change.sequence == expected then
      newer[#newer + 1] = change
    end
  end
  return newer
end

-- What a snapshot lacks of all that the lane has delivered, or nil if that can no longer be known.
local function missed_by(sequence, log, marker)
  if marker_of(log) == marker then
    return after(sequence, decode_all(redis.call('ZRANGE', log, sequence + 1, '+inf', 'BYSCORE'), 1))
  end
end

local function label_of(sequence, extent)
  return string.format('\255%s %d %s', stamp, sequence, extent)
end

local function advance_list(key, list, changes, cap)
  if #changes == 0 then
    return
  end
  for _, change in ipairs(changes) do
    -- Below the tail of a prefix there may be entries that it lacks. Redis compares, since Lua's < obeys the locale.
    if change.follows and (list.extent == 'whole' or redis.call('ZLEXCOUNT', key, '-', '(' .. change.new) > 0) then
      redis.call('ZADD', key, 0, change.new)
    end
    if change.followed and not (change.follows and change.old == change.new) then
      redis.call('ZREM', key, change.old)
    end
  end
  local extent = list.extent
  local excess = redis.call('ZCARD', key) - 1 - cap
  if excess > 0 then
    redis.call('ZREMRANGEBYRANK', key, 0, excess - 1)
    extent = 'capped'
  end
  -- In this order, an empty list keeps its key and with it its expiry.
  redis.call('ZADD', key, 0, label_of(list.sequence + #changes, extent))
  redis.call('ZREM', key, list.label)
end

local function write_head(key, head, changes)
  local count = head.count
  for _, change in ipairs(changes) do
    count = count + change.delta
  end
  redis.call('HSET', key, 'stamp', stamp,
    'seq', string.format('%d', head.sequence + #changes), 'count', string.format('%d', count))
end
