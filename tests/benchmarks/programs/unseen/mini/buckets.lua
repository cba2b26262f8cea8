local function count(buckets, key)
  local at = key % #buckets + 1
  local entry = buckets[at]
  while entry do
    if entry.key == key then entry.times = entry.times + 1; return entry.times end
    entry = entry.next
  end
  buckets[at] = {key = key, times = 1, next = buckets[at]}
  return 1
end
local seed, total = 1, 0
for _ = 1, 20 do
  local buckets = {}
  for i = 1, 1021 do buckets[i] = false end
  for _ = 1, 100000 do
    seed = seed * 48271 % 2147483647
    total = total + count(buckets, seed % 5000)
  end
end
print(total)
