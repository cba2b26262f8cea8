local function sink(items, at, size)
  while 2 * at <= size do
    local child = 2 * at
    if child < size and items[child + 1] > items[child] then child = child + 1 end
    if items[at] >= items[child] then return end
    items[at], items[child] = items[child], items[at]
    at = child
  end
end
local size, items, seed = 200000, {}, 1
for i = 1, size do
  seed = seed * 48271 % 2147483647
  items[i] = seed
end
for at = math.floor(size / 2), 1, -1 do sink(items, at, size) end
for last = size, 2, -1 do
  items[1], items[last] = items[last], items[1]
  sink(items, 1, last - 1)
end
print(items[1001] + items[size - 999])
