-- Takes one step through the keys of a node. It is a script so that it is routed as every other call is.
--
-- KEYS:   any key, which a cluster routes by
-- ARGV:   epoch, cursor, pattern, how many keys to look at
-- Result: {the next cursor or '0', keys}
return redis.call('SCAN', ARGV[2], 'MATCH', ARGV[3], 'COUNT', ARGV[4])
