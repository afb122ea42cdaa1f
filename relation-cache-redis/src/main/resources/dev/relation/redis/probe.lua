-- Shows that Redis answers and is a primary.
--
-- KEYS:   any key, which a cluster routes by
-- ARGV:   any epoch
-- Result: {}
return {}
