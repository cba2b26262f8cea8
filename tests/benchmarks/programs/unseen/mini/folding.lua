local function upto(low, high)
  return low <= high and {first = low, rest = upto(low + 1, high)}
end
local function map(f, list)
  return list and {first = f(list.first), rest = map(f, list.rest)}
end
local function keep(wanted, list)
  if not list then return false end
  if wanted(list.first) then return {first = list.first, rest = keep(wanted, list.rest)} end
  return keep(wanted, list.rest)
end
local function fold(f, sum, list)
  if not list then return sum end
  return fold(f, f(sum, list.first), list.rest)
end
local total = 0
for step = 1, 6000 do
  local scaled = map(function(x) return x * step + 1 end, upto(1, 200))
  total = total + fold(function(sum, x) return sum + x end, 0, keep(function(x) return x % 3 ~= 0 end, scaled))
end
print(total)
