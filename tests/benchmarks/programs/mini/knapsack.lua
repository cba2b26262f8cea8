local function larger(a, b) if a > b then return a else return b end end
local capacity, best = 10000, {}
for room = 0, capacity do best[room] = 0 end
for item = 1, 1200 do
  local weight, worth = item * 37 % 211 + 1, item * 91 % 503
  for room = capacity, weight, -1 do best[room] = larger(best[room], best[room - weight] + worth) end
end
print(best[capacity])
