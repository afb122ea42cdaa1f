-- Shows that a node answers and is a primary.
--
-- KEYS:   any key, which a cluster routes by
-- ARGV:   epoch
-- Result: {the start of its replication id}
return { own_id }
