-- Starts every script. ARGV[1] is always the cache epoch.
--
-- An entry counts only if it bears this stamp. The replication id changes when Redis restarts or is promoted, which
-- is when it may have lost changes. A replica can hold old data under the live id, so it refuses.
local info = redis.call('INFO', 'replication')
if not info:find('role:master', 1, true) then
  return redis.error_reply('ERR this Redis is a replica')
end
local _, id_at = info:find('master_replid:', 1, true)
local stamp = info:sub(id_at + 1, id_at + 16) .. ARGV[1]
