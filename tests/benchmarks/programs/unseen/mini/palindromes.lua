local function reach(text, left, right)
  while left >= 1 and right <= #text and text:byte(left) == text:byte(right) do
    left, right = left - 1, right + 1
  end
  return right - left - 1
end
local seed, total, letters = 1, 0, {"a", "a", "b"}
for _ = 1, 2000 do
  local text = ""
  for _ = 1, 300 do
    seed = seed * 48271 % 2147483647
    text = text .. letters[seed % 3 + 1]
  end
  for at = 1, #text do total = total + reach(text, at, at) + reach(text, at, at + 1) end
end
print(total)
