local sevens = 0
for round = 0, 2999 do
  local line = ""
  for i = 0, 299 do line = line .. "item " .. (round + i) .. ", " end
  for i = 1, #line do if line:sub(i, i) == "7" then sevens = sevens + 1 end end
end
print(sevens)
