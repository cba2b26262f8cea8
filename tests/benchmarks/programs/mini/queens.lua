local function isSafe(columns, row, column)
  for earlier = 1, row - 1 do
    local apart = columns[earlier] - column
    if apart == 0 or apart == row - earlier or apart == earlier - row then return false end
  end
  return true
end
local function place(columns, row)
  if row > #columns then return 1 end
  local found = 0
  for column = 1, #columns do
    if isSafe(columns, row, column) then
      columns[row] = column
      found = found + place(columns, row + 1)
    end
  end
  return found
end
print(place({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 1))
