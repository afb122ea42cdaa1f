-- Counts the keys that exist. They may be of any users, so it is not for a cluster.
--
-- KEYS:   up to a few thousand
-- ARGV:   epoch
-- Result: {how many}
return { redis.call('EXISTS', unpack(KEYS)) }
