-- A star and four planets on orbits that start as circles.
local sqrt = math.sqrt
local function body(radius, mass)
  local speed = 0.0 < radius and sqrt(40.0 / radius) or 0.0
  return {x = radius, y = 0.0, z = 0.0, vx = 0.0, vy = speed * 0.96, vz = speed * 0.28, mass = mass}
end
local function advance(bodies, n, step)
  for i = 1, n do
    local a = bodies[i]
    for j = i + 1, n do
      local b = bodies[j]
      local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
      local square = dx * dx + dy * dy + dz * dz
      local pull = step / (square * sqrt(square))
      local on_a, on_b = b.mass * pull, a.mass * pull
      a.vx = a.vx - dx * on_a
      a.vy = a.vy - dy * on_a
      a.vz = a.vz - dz * on_a
      b.vx = b.vx + dx * on_b
      b.vy = b.vy + dy * on_b
      b.vz = b.vz + dz * on_b
    end
  end
  for i = 1, n do
    local a = bodies[i]
    a.x = a.x + step * a.vx
    a.y = a.y + step * a.vy
    a.z = a.z + step * a.vz
  end
end
local function energy(bodies, n)
  local sum = 0.0
  for i = 1, n do
    local a = bodies[i]
    local square = a.vx * a.vx + a.vy * a.vy + a.vz * a.vz
    sum = sum + 0.5 * a.mass * square
    for j = i + 1, n do
      local b = bodies[j]
      local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
      sum = sum - a.mass * b.mass / sqrt(dx * dx + dy * dy + dz * dz)
    end
  end
  return sum
end
local bodies = {body(0.0, 40.0)}
for i = 1, 4 do bodies[i + 1] = body(5.0 * i * i, 0.04 / i) end
print(string.format("%.17g", energy(bodies, 5)))
for _ = 1, 2000000 do advance(bodies, 5, 0.01) end
print(string.format("%.17g", energy(bodies, 5)))
