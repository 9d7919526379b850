"""Kernels as users of Numba write them, which bench/against_numba.py gives to either compiler.

CASES has the arguments for each, from a size: 0 for a first result, and 1 for hot code.
"""

# mypy: allow-untyped-defs, allow-untyped-calls

import math
from collections.abc import Callable
from typing import Any

import numpy as np


def mandelbrot(width, height, limit):
    image = np.zeros((height, width), np.int32)
    for y in range(height):
        for x in range(width):
            c = complex(3 * x / width - 2, 2 * y / height - 1)
            z = 0j
            for i in range(limit):
                z = z * z + c
                if z.real * z.real + z.imag * z.imag > 4:
                    image[y, x] = i
                    break
    return image


def n_body(start, mass, steps, dt):
    n = len(mass)
    position, velocity = start.copy(), np.zeros_like(start)
    for _ in range(steps):
        for i in range(n):
            ax = ay = az = 0.0
            for j in range(n):
                dx = position[j, 0] - position[i, 0]
                dy = position[j, 1] - position[i, 1]
                dz = position[j, 2] - position[i, 2]
                square = dx * dx + dy * dy + dz * dz + 0.01
                pull = mass[j] / (square * math.sqrt(square))
                ax += dx * pull
                ay += dy * pull
                az += dz * pull
            velocity[i, 0] += ax * dt
            velocity[i, 1] += ay * dt
            velocity[i, 2] += az * dt
        for i in range(n):
            for k in range(3):
                position[i, k] += velocity[i, k] * dt
    return position


def stencil(grid, steps):
    old, new = grid.copy(), grid.copy()
    rows, columns = grid.shape
    for _ in range(steps):
        for i in range(1, rows - 1):
            for j in range(1, columns - 1):
                new[i, j] = 0.25 * (old[i - 1, j] + old[i + 1, j] + old[i, j - 1] + old[i, j + 1])
        old, new = new, old
    return old


def matrix_product(a, b):
    c = np.zeros((a.shape[0], b.shape[1]))
    for i in range(a.shape[0]):
        for k in range(a.shape[1]):
            for j in range(b.shape[1]):
                c[i, j] += a[i, k] * b[k, j]
    return c


def histogram(values, bins, low, high):
    counts = np.zeros(bins, np.int64)
    scale = bins / (high - low)
    for x in values:
        if low <= x < high:
            counts[int((x - low) * scale)] += 1
    return counts


def edit_distance(a, b):
    above, row = np.empty(len(b) + 1, np.int64), np.empty(len(b) + 1, np.int64)
    for j in range(len(b) + 1):
        above[j] = j
    for i in range(1, len(a) + 1):
        row[0] = i
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            row[j] = min(above[j] + 1, row[j - 1] + 1, above[j - 1] + cost)
        above, row = row, above
    return above[-1]


def pairwise_distances(points):
    n, dimensions = points.shape
    distances = np.empty((n, n))
    for i in range(n):
        for j in range(n):
            total = 0.0
            for k in range(dimensions):
                total += (points[i, k] - points[j, k]) ** 2
            distances[i, j] = math.sqrt(total)
    return distances


def heap_sort(values):
    a = values.copy()
    start, end = len(a) // 2, len(a)
    while end > 1:
        if start > 0:
            start -= 1
        else:
            end -= 1
            a[0], a[end] = a[end], a[0]
        root = start
        while 2 * root + 1 < end:
            child = 2 * root + 1
            if child + 1 < end and a[child] < a[child + 1]:
                child += 1
            if a[root] >= a[child]:
                break
            a[root], a[child] = a[child], a[root]
            root = child
    return a


def sieve(limit):
    is_prime = np.ones(limit, np.bool_)
    count = 0
    for n in range(2, limit):
        if is_prime[n]:
            count += 1
            for multiple in range(n * n, limit, n):
                is_prime[multiple] = False
    return count


def collatz(limit):
    longest, best = 0, 1
    for start in range(1, limit):
        n, steps = start, 0
        while n != 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        if steps > longest:
            longest, best = steps, start
    return best, longest


def black_scholes(price, strike, years, rate, volatility):
    calls = np.empty_like(price)
    for i in range(len(price)):
        spread = volatility * math.sqrt(years[i])
        d = (math.log(price[i] / strike[i]) + (rate + volatility**2 / 2) * years[i]) / spread
        first = 0.5 + 0.5 * math.erf(d / math.sqrt(2))
        second = 0.5 + 0.5 * math.erf((d - spread) / math.sqrt(2))
        calls[i] = price[i] * first - strike[i] * math.exp(-rate * years[i]) * second
    return calls


def sparse_product(starts, columns, values, x):
    y = np.empty(len(starts) - 1)
    for row in range(len(y)):
        total = 0.0
        for k in range(starts[row], starts[row + 1]):
            total += values[k] * x[columns[k]]
        y[row] = total
    return y


def convolution(image, weights):
    rows, columns = image.shape
    out = np.zeros((rows - 2, columns - 2))
    for i in range(rows - 2):
        for j in range(columns - 2):
            total = 0.0
            for di in range(3):
                for dj in range(3):
                    total += image[i + di, j + dj] * weights[di, dj]
            out[i, j] = total
    return out


def knapsack(weights, values, capacity):
    best = np.zeros(capacity + 1, np.int64)
    for weight, value in zip(weights, values):
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]


def _reals(*shape):
    return np.modf(np.arange(1, math.prod(shape) + 1.0) ** 2 * 0.7548776662466927)[0].reshape(shape)


def _integers(count, limit):
    return (_reals(count) * limit).astype(np.int64)


CASES: dict[Callable[..., Any], Callable[[int], tuple[Any, ...]]] = {
    mandelbrot: lambda hot: ((12, 600)[hot], (8, 400)[hot], 100),
    n_body: lambda hot: (_reals(n := (4, 500)[hot], 3), _reals(n), (2, 20)[hot], 0.01),
    stencil: lambda hot: (_reals(n := (8, 200)[hot], n), (2, 500)[hot]),
    matrix_product: lambda hot: (_reals(n := (6, 400)[hot], n), _reals(n, n)),
    histogram: lambda hot: (_reals((50, 4_000_000)[hot]), 256, 0.0, 1.0),
    edit_distance: lambda hot: (_integers((9, 3000)[hot], 4).astype(np.uint8),
                                _integers((7, 3000)[hot], 5).astype(np.uint8)),
    pairwise_distances: lambda hot: (_reals((5, 1000)[hot], 10),),
    heap_sort: lambda hot: (_reals((20, 200_000)[hot]),),
    sieve: lambda hot: ((50, 4_000_000)[hot],),
    collatz: lambda hot: ((20, 100_000)[hot],),
    black_scholes: lambda hot: (_reals(n := (5, 400_000)[hot]) + 10, _reals(n)[::-1] + 10,
                                _reals(n) + 0.5, 0.02, 0.3),
    sparse_product: lambda hot: (np.arange(0, 20 * (n := (5, 100_000)[hot]) + 1, 20),
                                 _integers(20 * n, n), _reals(20 * n), _reals(n)),
    convolution: lambda hot: (_reals(n := (6, 1000)[hot], n), _reals(3, 3)),
    knapsack: lambda hot: (_integers(n := (5, 500)[hot], 20) + 1, _integers(n, 99),
                           (30, 20_000)[hot]),
}
