// The libraries and the compiler: strings, patterns, properties by name, JSON and `eval`.

var seed = 1, words = [];
for (var i = 0; i < 4000; i++)
    words.push(((seed = seed * 16807 % 2147483647) % 1679616).toString(36));
var text = words.join(" ");

function tally(list) {
    var counts = {};
    list.forEach(function (word) {
        var key = word.charAt(0) + word.slice(-1);
        counts[key] = (counts[key] || 0) + word.charCodeAt(0);
    });
    return counts;
}
for (var counts, round = 0; round < 6; round++)
    counts = tally(text.split(" "));
print("properties", Object.keys(counts).length);

for (var found = 0, round = 0; round < 4; round++)
    found += text.match(/\b(?:[a-f]\w+|\d+[x-z])\b/g).length + text.replace(/(\w)\1/g, "$1").length;
print("patterns", found);

for (var length = 0, round = 0; round < 12; round++)
    length += Object.keys(JSON.parse(JSON.stringify(counts))).length + encodeURI(text).length;
print("json", length);

var source = words.slice(0, 600).map(function (word, n) {
    return "if (n % 3 != 1) t._" + word + " = n + 1; else n += '" + word + "'.length; n++;";
}).join("\n");
for (var total = 0, round = 0; round < 6; round++)
    total += new Function("t", "n", source + "return n;")({}, round);
print("compiled", total);
