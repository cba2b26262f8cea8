local function merge(a, b)
  local first = {value = 0, rest = false}
  local last = first
  while a and b do
    if a.value <= b.value then last.rest = a; a = a.rest else last.rest = b; b = b.rest end
    last = last.rest
  end
  last.rest = a or b
  return first.rest
end
local function sort(list, size)
  if size == 1 then return {value = list.value, rest = false} end
  local middle, half = list, math.floor(size / 2)
  for _ = 1, half do middle = middle.rest end
  return merge(sort(list, half), sort(middle, size - half))
end
local seed, total = 1, 0
for _ = 1, 60 do
  local list = false
  for _ = 1, 10000 do
    seed = seed * 48271 % 2147483647
    list = {value = seed, rest = list}
  end
  total = total + sort(list, 10000).value
end
print(total)
