local function count_primes(limit)
  local composite, count = {}, 0
  for i = 1, limit do composite[i] = false end
  for i = 2, limit - 1 do
    if not composite[i] then
      count = count + 1
      for j = i * i, limit - 1, i do composite[j] = true end
    end
  end
  return count
end
local function sorted_middle(size)
  local items = {}
  for i = 1, size do items[i] = (i - 1) * 7919 % 10007 end
  for i = 2, size do
    local item, j = items[i], i - 1
    while j >= 1 and items[j] > item do items[j + 1] = items[j]; j = j - 1 end
    items[j + 1] = item
  end
  return items[math.floor(size / 2) + 1]
end
print(count_primes(2000000) .. " " .. sorted_middle(6000))
