-- The libraries and the compiler: patterns, sorting, concatenation and `load`.

local seed, words = 1, {}
for i = 1, 20000 do
    local letters = {}
    for j = 1, 3 + i % 5 do
        seed = seed * 16807 % 2147483647
        letters[j] = string.char(97 + seed % 13)
    end
    words[i] = table.concat(letters)
end
local text = table.concat(words, " ")
table.sort(words, function(a, b) return #a < #b or #a == #b and a:byte(2) < b:byte(2) end)
print("sorted", #words[1], #words[#words])

local counts, doubled = {}, 0
for _ = 1, 4 do
    for word in text:gmatch("%a+") do counts[word] = (counts[word] or 0) + 1 end
    doubled = doubled + select(2, text:upper():gsub("(%u)%1", "<%1>"))
end
print("patterns", counts.abc, doubled)

local lines = {"local t, n = {}, 0"}
for i = 1, 2000 do
    lines[i + 1] = ("if n %% 3 ~= 1 then t.%s = n + %d else n = n + #'%s' end n = n + 1")
        :format(words[i], i, words[2 * i])
end
local source, total = table.concat(lines, "\n") .. " return n", 0
for _ = 1, 10 do total = total + load(source)() end
print("compiled", total)
