local function build(depth)
  if depth == 0 then return {kind = "name", name = "x"} end
  if depth == 1 then return {kind = "number", value = 3} end
  if depth % 4 == 0 then return {kind = "let", name = "y", value = build(depth - 2), body = build(depth - 1)} end
  return {kind = depth % 2 == 0 and "times" or "plus", left = build(depth - 1), right = build(depth - 2)}
end
local function find(scope, name)
  if scope.name == name then return scope.value end
  return find(scope.outer, name)
end
local function evaluate(tree, scope)
  if tree.kind == "number" then return tree.value end
  if tree.kind == "name" then return find(scope, tree.name) end
  if tree.kind == "let" then
    return evaluate(tree.body, {name = tree.name, value = evaluate(tree.value, scope), outer = scope})
  end
  local left, right = evaluate(tree.left, scope), evaluate(tree.right, scope)
  return (tree.kind == "plus" and left + right or left * right) % 10007
end
local tree, total = build(15), 0
for x = 0, 2499 do total = total + evaluate(tree, {name = "x", value = x}) end
print(total)
