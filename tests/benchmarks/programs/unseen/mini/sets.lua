local function root(parents, item)
  if parents[item] ~= item then parents[item] = root(parents, parents[item]) end
  return parents[item]
end
local size, seed, joined = 20000, 1, 0
for _ = 1, 40 do
  local parents, sizes = {}, {}
  for i = 1, size do parents[i], sizes[i] = i, 1 end
  for _ = 1, 2 * size do
    seed = seed * 48271 % 2147483647
    local a, b = root(parents, seed % size + 1), root(parents, math.floor(seed / size) % size + 1)
    if a ~= b then
      if sizes[a] < sizes[b] then parents[a], sizes[b] = b, sizes[b] + sizes[a]
      else parents[b], sizes[a] = a, sizes[a] + sizes[b] end
      joined = joined + 1
    end
  end
end
print(joined)
