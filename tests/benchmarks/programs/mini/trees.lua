local function insert(node, key)
  if node == nil then return {key = key, left = nil, right = nil} end
  if key < node.key then node.left = insert(node.left, key) else node.right = insert(node.right, key) end
  return node
end
local function depths(node, depth)
  if node == nil then return 0 end
  return depth + depths(node.left, depth + 1) + depths(node.right, depth + 1)
end
local total, key = 0, 1
for _ = 1, 40 do
  local root = nil
  for _ = 1, 10000 do
    key = key * 48271 % 2147483647
    root = insert(root, key)
  end
  total = total + depths(root, 1)
end
print(total)
