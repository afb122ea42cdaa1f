-- Reads part of a list, or begins its fill.
--
-- KEYS:   list, log
-- ARGV:   epoch, the member to start after, how many to read, the cap
-- Result: {'hit', the members in one string}, {'miss', marker}, or {'beyond'} if the page reaches past the cap
local list = list_of(KEYS[1])
if list then
  local members = redis.call('ZRANGE', KEYS[1], '(' .. ARGV[2], '-', 'BYLEX', 'REV', 'LIMIT', '0', ARGV[3])
  if list.extent == 'whole' or #members == tonumber(ARGV[3]) then
    return { 'hit', table.concat(members) }
  end
  if list.extent == 'capped' and redis.call('ZCARD', KEYS[1]) - 1 >= tonumber(ARGV[4]) / 2 then
    return { 'beyond' }
  end
end
return { 'miss', begin_fill(KEYS[2]) }
