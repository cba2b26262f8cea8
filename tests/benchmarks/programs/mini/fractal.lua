local function turns(real, imaginary)
  local x, y, count = 0, 0, 0
  while count < 200 and x * x + y * y <= 4 do
    x, y = x * x - y * y + real, 2 * x * y + imaginary
    count = count + 1
  end
  return count
end
local inside, longest = 0, 0
for row = 0, 399 do
  local line = ""
  for column = 0, 399 do
    if turns(column / 160.0 - 2, row / 160.0 - 1.25) == 200 then line = line .. "#"; inside = inside + 1 end
  end
  if #line > longest then longest = #line end
end
print(inside, longest)
