-- Goes through the permutations by Heap's method, and flips each until it starts with 1.
local function flips(order, copy, n)
  local count = 0
  for i = 1, n do copy[i] = order[i] end
  local top = copy[1]
  while 1 < top do
    local low = 1
    while low < top do
      local kept = copy[low]
      copy[low] = copy[top]
      copy[top] = kept
      low = low + 1
      top = top - 1
    end
    count = count + 1
    top = copy[1]
  end
  return count
end
local function fannkuch(n)
  local order, copy, turns = {}, {}, {}
  for i = 1, n do order[i], copy[i], turns[i] = i, 0, 1 end
  local most, total, level, is_odd = 0, 0, 2, true
  while level <= n do
    local turn = turns[level]
    if turn < level then
      local other = is_odd and turn or 1
      local kept = order[other]
      order[other] = order[level]
      order[level] = kept
      local count = flips(order, copy, n)
      if most < count then most = count end
      total = total + count
      turns[level] = turn + 1
      level = 2
      is_odd = true
    else
      turns[level] = 1
      level = level + 1
      is_odd = not is_odd
    end
  end
  print(total)
  print(most)
end
fannkuch(10)
