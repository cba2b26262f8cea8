local function shortest(roads, order, at, length)
  local size = #order
  if at > size then return length + roads[order[size]][order[1]] end
  local best = 1000000
  for i = at, size do
    local town = order[i]
    order[i] = order[at]
    order[at] = town
    local found = shortest(roads, order, at + 1, length + roads[order[at - 1]][town])
    if found < best then best = found end
    order[at] = order[i]
    order[i] = town
  end
  return best
end
local size, roads, order, seed = 11, {}, {}, 1
for from = 1, size do
  order[from], roads[from] = from, {}
  for town = 1, size do
    seed = seed * 48271 % 2147483647
    roads[from][town] = seed % 100
  end
end
print(shortest(roads, order, 2, 0))
