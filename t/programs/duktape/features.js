// Touches much of Duktape: its compiler, closures, regular expressions, JSON, number formatting,
// the collector, and errors, which it throws with longjmp and words with variadic functions.

function counter(step) {
    var total = 0;
    return function () { return total += step; };
}
var threes = counter(3), halves = counter(0.5);
print("closures", threes(), halves(), threes(), halves(), threes());

print("regexp", "2024-02-29, 1999-12-31".replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3/$2/$1"),
      /^(?:[a-z]+\.)*[a-z]+@(\w+)(?=\.org$)/i.exec("First.Last@Example.org")[1],
      "a, b ,c".split(/\s*,\s*/).join("|"));

var parsed = JSON.parse('{"list":[1,2.5,-3e-7,null,true],"text":"tab\\t\\u00e9","nest":{"a":{}}}',
                        function (key, value) { return value === true ? "yes" : value; });
print("json", JSON.stringify(parsed), JSON.stringify([NaN, undefined, new Date(0)], null, 1).length);

function attempt(action) {
    var trail = [];
    try {
        try { action(); } finally { trail.push("finally"); }
    } catch (error) {
        trail.push(error.name || error, error.message);
    }
    return trail.join(":");
}
print("catch", attempt(function () { null.field; }));
print("catch", attempt(function () { JSON.parse("{bad"); }));
print("catch", attempt(function () { eval("1 +* 2"); }));
print("catch", attempt(function () { [3, 1, 2].sort(function () { throw 42; }); }));
print("catch", attempt(function down() { return down() + 1; }));

print("numbers", 0.1 + 0.2, 1 / 3, 1e21, 5e-324, (255.5).toString(16), (1234.5678).toFixed(2),
      -7 % 3, 1 / -0, -1 >>> 1, 1 << 31, Math.round(-2.5), Math.pow(2, 53), Math.sqrt(2),
      parseFloat("6.02e23"), Math.max(1, NaN));

var seed = 1, list = [];
for (var i = 0; i < 500; i++)
    list.push(seed = seed * 16807 % 2147483647);
list.sort(function (a, b) { return a - b; });
print("arrays", list[0], list[250], list.filter(function (n) { return n & 1; }).length);

print("strings", "Stra\u00dfe".toUpperCase(), encodeURIComponent("\u4e16 &"), "abc".lastIndexOf("c"),
      Duktape.enc("base64", "circuit"), new Date(Date.UTC(2000, 1, 29, 12)).toISOString());

var view = new DataView(new ArrayBuffer(8));
view.setFloat64(0, -1.5);
print("buffers", view.getUint32(0).toString(16), new Uint8ClampedArray([300, -5, 1.5])[2]);

var thread = new Duktape.Thread(function (n) { for (;;) n = Duktape.Thread.yield(n * 2); });
print("threads", Duktape.Thread.resume(thread, 4), Duktape.Thread.resume(thread, 10));

var finalised = 0;
for (i = 0; i < 100; i++) {
    var cycle = {};
    cycle.self = cycle;
    Duktape.fin(cycle, function () { finalised++; });
}
cycle = null;
Duktape.gc();
print("collector", finalised);
