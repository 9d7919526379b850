// The kinds of work that scripts do: calls, properties, arrays, strings, patterns, JSON and errors.

function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
print("calls", fibonacci(25));

function Tree(depth) {
    this.left = depth ? new Tree(depth - 1) : null;
    this.right = depth ? new Tree(depth - 1) : null;
}
Tree.prototype.size = function () {
    return this.left ? 1 + this.left.size() + this.right.size() : 1;
};
print("objects", new Tree(13).size() + new Tree(12).size());

function primesBelow(limit) {
    var composite = [], count = 0, i, j;
    for (i = 0; i < limit; i++)
        composite[i] = false;
    for (i = 2; i < limit; i++)
        if (!composite[i])
            for (count++, j = i * i; j < limit; j += i)
                composite[j] = true;
    return count;
}
print("arrays", primesBelow(120000));

function integrate(f, steps) {
    for (var sum = 0, i = 0; i < steps; i++)
        sum += f((i + 0.5) / steps);
    return sum / steps;
}
print("numbers", integrate(function (x) { return 4 / (1 + x * x); }, 100000));

var seed = 1, words = [], counts = {};
for (var i = 0; i < 5000; i++)
    words.push(((seed = seed * 16807 % 2147483647) % 46656).toString(36));
words.sort();
var text = words.join(" ");
text.replace(/\b([a-z])\w*\d\b/g, function (word, first) {
    counts[first] = (counts[first] || 0) + 1;
});
print("strings", text.toUpperCase().split(" ").length, counts.a, counts.z);

var records = words.slice(0, 1500).map(function (word, n) { return {word: word, at: [n, n / 8]}; });
print("json", JSON.stringify(JSON.parse(JSON.stringify(records))).length);

for (var caught = 0, n = 0; n < 3000; n++)
    try { throw new RangeError("round " + n); } catch (error) { caught += error.message.length; }
print("errors", caught);
