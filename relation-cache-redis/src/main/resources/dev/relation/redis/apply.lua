-- Applies changes to one side of a user. The next sequence number applies and an older one is ignored, so a repeat or
-- a late run does nothing. A gap, or another stamp, drops the entry.
--
-- KEYS:   list, head, log
-- ARGV:   epoch, the cap, the changes in order
-- Result: {}
local MAX_LOGGED = 5000
local list_key, head_key, log = KEYS[1], KEYS[2], KEYS[3]
if redis.call('EXISTS', list_key, head_key, log) == 0 then
  return {}
end
local changes = decode_all(ARGV, 3)

local list = list_of(list_key)
local for_list = list and after(list.sequence, changes)
if for_list then
  advance_list(list_key, list, for_list, tonumber(ARGV[2]))
else
  redis.call('UNLINK', list_key)
end

local head = head_of(head_key)
local for_head = head and after(head.sequence, changes)
if for_head then
  for _, change in ipairs(for_head) do
    if redis.call('HEXISTS', head_key, change.other) == 1 then
      redis.call('HSET', head_key, change.other, change.flags)
    end
  end
  write_head(head_key, head, for_head)
else
  redis.call('UNLINK', head_key)
end

if marker_of(log) then
  for i, change in ipairs(changes) do
    redis.call('ZADD', log, change.sequence, ARGV[i + 2])
  end
  -- The oldest go first: a fill that needed them sees a gap and gives up.
  redis.call('ZREMRANGEBYRANK', log, 1, -MAX_LOGGED - 1)
else
  redis.call('UNLINK', log)
end
return {}
