total = 0
seed = 1
for i = 1, 4000000 do
  seed = (seed * 75 + 74) % 65537
  if seed > 30000 then total = total + i else total = total - 1 end
end
print(total)
