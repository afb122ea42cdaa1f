-- Starts every script. ARGV[1] is always the cache epoch. Where there are several servers, '@' and the one that the
-- lane feeds follow it.
--
-- An entry counts only if it bears this stamp. The replication id changes when Redis restarts or is promoted, which
-- is when it may have lost changes. A replica can hold old data under the live id, so it refuses. So does a server
-- that is not the one meant: a primary that has been replaced and does not know yet, or the new owner of a slot.
local info = redis.call('INFO', 'replication')
if not info:find('role:master', 1, true) then
  return redis.error_reply('ERR this Redis is a replica')
end
local _, id_at = info:find('master_replid:', 1, true)
local own_id = info:sub(id_at + 1, id_at + 16)
local epoch, meant = ARGV[1]:match('^(%w*)@?(%x*)$')
if meant ~= '' and meant ~= own_id then
  return redis.error_reply('WRONGSERVER this Redis is not the one that the lane feeds')
end
local stamp = own_id .. epoch
