local function sieve(marks, n)
  local count = 0
  for i = 2, n - 1 do marks[i] = true end
  for i = 2, n - 1 do
    if marks[i] then
      local k = i + i
      count = count + 1
      while k < n do marks[k] = false; k = k + i end
    end
  end
  return count
end
local marks = {}
for i = 1, 50000 do marks[i] = true end
local total = 0
for _ = 1, 2500 do total = total + sieve(marks, 50000) end
print(total)
