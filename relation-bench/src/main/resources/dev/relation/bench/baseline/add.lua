-- Adds an entry to a list and one to its count, where they are cached.
-- KEYS: the list, the counts. ARGV: member, time, the count's field, the cap of a list. Returns 0.
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
  -- Rank 0 is the end marker.
  if redis.call('ZREMRANGEBYRANK', KEYS[1], 1, -1 - ARGV[4]) > 0 then
    redis.call('ZADD', KEYS[1], -1, 'end')
  end
end
if redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('HINCRBY', KEYS[2], ARGV[3], 1)
end
return 0
