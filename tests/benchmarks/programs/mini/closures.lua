local function counter(step)
  local count = 0
  return function() count = count + step; return count end
end
local function compose(f, g) return function(x) return f(g(x)) end end
local total = 0
for i = 0, 399999 do
  local tick = counter(i % 7)
  local both = compose(function(x) return x + tick() end, function(x) return x * 2 end)
  for j = 0, 4 do total = total + both(j) end
end
print(total)
