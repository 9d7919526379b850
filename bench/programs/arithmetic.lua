-- The dispatch loop: floats, comparisons, arrays and calls.

local inside = 0
for y = -1, 1, 1 / 80 do
    for x = -2, 0.5, 1 / 80 do
        local re, im, left = 0, 0, 60
        while left > 0 and re * re + im * im < 4 do
            re, im, left = re * re - im * im + x, 2 * re * im + y, left - 1
        end
        if left == 0 then inside = inside + 1 end
    end
end
print("mandelbrot", inside)

local function queens(size, row, columns, rising, falling)
    if row > size then return 1 end
    local count = 0
    for column = 1, size do
        local up, down = row + column, row - column + size
        if not (columns[column] or rising[up] or falling[down]) then
            columns[column], rising[up], falling[down] = true, true, true
            count = count + queens(size, row + 1, columns, rising, falling)
            columns[column], rising[up], falling[down] = false, false, false
        end
    end
    return count
end
print("queens", queens(10, 1, {}, {}, {}))

local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
print("calls", fibonacci(27))
