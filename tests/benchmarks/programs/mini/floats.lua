local function product(size)
  local a, b, trace = {}, {}, 0.0
  for i = 1, size do
    a[i], b[i] = {}, {}
    for j = 1, size do a[i][j] = (i + j - 2) * 0.5; b[i][j] = (i - j) * 0.25 end
  end
  for i = 1, size do
    for j = 1, size do
      local sum = 0.0
      for k = 1, size do sum = sum + a[i][k] * b[k][j] end
      if sum > 0.0 then trace = trace + sum end
    end
  end
  return trace
end
print(product(250))
