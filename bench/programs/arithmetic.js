// The dispatch loop: floats, bits, comparisons and arrays, with few calls.

function mandelbrot(step) {
    for (var inside = 0, y = -1; y < 1; y += step)
        for (var x = -2; x < 0.5; x += step) {
            for (var re = 0, im = 0, left = 60; left > 0 && re * re + im * im < 4; left--) {
                var next = re * re - im * im + x;
                im = 2 * re * im + y;
                re = next;
            }
            inside += left === 0;
        }
    return inside;
}
print("mandelbrot", mandelbrot(1 / 64));

function checksum(length) {
    for (var table = [], n = 0; n < 256; n++) {
        for (var entry = n, bit = 0; bit < 8; bit++)
            entry = entry & 1 ? entry >>> 1 ^ 0xedb88320 : entry >>> 1;
        table[n] = entry;
    }
    for (var sum = -1, i = 0; i < length; i++)
        sum = table[(sum ^ i) & 255] ^ sum >>> 8;
    return sum;
}
print("bits", checksum(300000));

function insertionSort(count) {
    for (var items = [], i = 0; i < count; i++) {
        for (var item = i * 7919 % 1009, j = i; j > 0 && items[j - 1] > item; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
    return items[count >> 1];
}
print("sorting", insertionSort(1000));
