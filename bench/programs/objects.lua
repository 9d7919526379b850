-- The heap: tables, metatables, closures and the collector.

local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({x = x, y = y}, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector:turned() return vector(-self.y, self.x) end

local place = vector(0, 0)
for i = 1, 100000 do place = place:turned() + vector(i % 7, 1) end
print("methods", place.x, place.y)

local function tree(depth) return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)} end
local function size(node) return node[1] and 1 + size(node[1]) + size(node[2]) or 1 end
local nodes = 0
for _ = 1, 16 do nodes = nodes + size(tree(12)) end
print("trees", nodes)

local function counter(step)
    local total = 0
    return function() total = total + step; return total end
end
local sum = 0
for i = 1, 80000 do
    local count = counter(i)
    sum = sum + count() + count()
end
print("closures", sum)
