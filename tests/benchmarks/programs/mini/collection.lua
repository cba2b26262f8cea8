local function grow(depth)
  if depth == 0 then return {left = nil, right = nil} end
  return {left = grow(depth - 1), right = grow(depth - 1)}
end
local function count(tree)
  if tree.left == nil then return 1 end
  return 1 + count(tree.left) + count(tree.right)
end
local kept = grow(16)
local total = 0
for _ = 1, 2000 do total = total + count(grow(10)) end
print(total + count(kept))
