local function entry(i, j)
  local sum = i + j
  return 1.0 / (sum * (sum + 1) * 0.5 + i + 1)
end
local function times(from, to, n)
  for i = 0, n - 1 do
    local sum = 0.0
    for j = 0, n - 1 do sum = sum + entry(i, j) * from[j + 1] end
    to[i + 1] = sum
  end
end
local function times_transposed(from, to, n)
  for i = 0, n - 1 do
    local sum = 0.0
    for j = 0, n - 1 do sum = sum + entry(j, i) * from[j + 1] end
    to[i + 1] = sum
  end
end
local n = 1500
local u, v, between = {}, {}, {}
for i = 1, n do u[i], v[i], between[i] = 1.0, 0.0, 0.0 end
for _ = 1, 10 do
  times(u, between, n); times_transposed(between, v, n)
  times(v, between, n); times_transposed(between, u, n)
end
local uv, vv = 0.0, 0.0
for i = 1, n do
  uv = uv + u[i] * v[i]
  vv = vv + v[i] * v[i]
end
print(string.format("%.17g", math.sqrt(uv / vv)))
