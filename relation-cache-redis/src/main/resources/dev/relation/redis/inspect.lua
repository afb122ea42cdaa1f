-- Reads all that is cached of one side of a user.
--
-- KEYS:   list, head
-- ARGV:   epoch
-- Result: {list, head}, each {} if it would not be served. A list is {sequence number, extent, the members in one
--         string}; a head is {sequence number, count, id and flags in turn in one string}.
local result = { {}, {} }
local list = list_of(KEYS[1])
if list then
  result[1] = { list.sequence, list.extent, table.concat(redis.call('ZRANGE', KEYS[1], 1, -1, 'REV')) }
end
local head = head_of(KEYS[2])
if head then
  local fields, packed = redis.call('HGETALL', KEYS[2]), {}
  for i = 1, #fields, 2 do
    if #fields[i] == 8 and #fields[i + 1] == 1 then
      packed[#packed + 1] = fields[i] .. fields[i + 1]
    end
  end
  result[2] = { head.sequence, head.count, table.concat(packed) }
end
return result
