local function tree(depth)
  if depth < 1 then return {left = false, right = false} end
  return {left = tree(depth - 1), right = tree(depth - 1)}
end
local function nodes(t)
  if t.left then return 1 + nodes(t.left) + nodes(t.right) else return 1 end
end
print(nodes(tree(16)))
local kept = tree(15)
local depth, rounds = 4, 32768
while depth < 16 do
  local total = 0
  for _ = 1, rounds do total = total + nodes(tree(depth)) end
  print(total)
  depth = depth + 4
  rounds = rounds / 16
end
print(nodes(kept))
