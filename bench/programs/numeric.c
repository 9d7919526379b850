/* Numeric loops: dense algebra, a stencil, a Fourier transform, gravity and an edit distance. */
#include "checksum.h"

#include <math.h>

enum {
    ORDER = 256,
    POINTS = 1 << 14,
    BODIES = 64,
    LETTERS = 3000
};

typedef double matrix[ORDER][ORDER];

struct complex {
    double re, im;
};

struct body {
    double position[3], velocity[3], mass;
};

static double next_random(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state / 4294967296.0;
}

void multiply(int n, matrix product, matrix a, matrix b)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++) {
            double factor = a[i][k];
            for (int j = 0; j < n; j++)
                product[i][j] += factor * b[k][j];
        }
}

/* LU decomposition in place, with partial pivoting. */
void decompose(int n, matrix a)
{
    for (int k = 0; k < n; k++) {
        int pivot = k;
        for (int i = k + 1; i < n; i++)
            if (fabs(a[i][k]) > fabs(a[pivot][k]))
                pivot = i;
        for (int j = 0; j < n; j++) {
            double other = a[pivot][j];
            a[pivot][j] = a[k][j];
            a[k][j] = other;
        }
        for (int i = k + 1; i < n; i++) {
            double factor = a[i][k] /= a[k][k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= factor * a[k][j];
        }
    }
}

void diffuse(int n, matrix to, matrix from)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            to[i][j] = (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) / 4;
}

static struct complex times(struct complex a, struct complex b)
{
    return (struct complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* Decimation in frequency, scaled to keep the norm. The result is in bit-reversed order. */
void transform(int n, struct complex *x, const struct complex *roots)
{
    const double scale = sqrt(0.5);
    for (int half = n / 2, stride = 1; half; half /= 2, stride *= 2)
        for (int start = 0; start < n; start += 2 * half)
            for (int i = 0; i < half; i++) {
                struct complex a = x[start + i], b = x[start + half + i];
                struct complex difference = {(a.re - b.re) * scale, (a.im - b.im) * scale};
                x[start + i] = (struct complex){(a.re + b.re) * scale, (a.im + b.im) * scale};
                x[start + half + i] = times(difference, roots[i * stride]);
            }
}

void advance(int n, struct body *bodies, double step)
{
    for (struct body *a = bodies; a < bodies + n; a++)
        for (struct body *b = a + 1; b < bodies + n; b++) {
            double apart[3], square = 0.01;
            for (int axis = 0; axis < 3; axis++) {
                apart[axis] = a->position[axis] - b->position[axis];
                square += apart[axis] * apart[axis];
            }
            double pull = step / (square * sqrt(square));
            for (int axis = 0; axis < 3; axis++) {
                a->velocity[axis] -= apart[axis] * b->mass * pull;
                b->velocity[axis] += apart[axis] * a->mass * pull;
            }
        }
    for (int i = 0; i < n; i++)
        for (int axis = 0; axis < 3; axis++)
            bodies[i].position[axis] += step * bodies[i].velocity[axis];
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

void edit_distances(int n, int *row, const char *a, const char *b)
{
    for (int j = 0; j <= n; j++)
        row[j] = j;
    for (int i = 0; i < n; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < n; j++) {
            int best = least(diagonal + (a[i] != b[j]), least(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
}

static void run_matrices(void)
{
    static matrix a, b, product;
    for (int i = 0; i < ORDER; i++)
        for (int j = 0; j < ORDER; j++) {
            a[i][j] = next_random();
            b[i][j] = next_random();
        }
    for (int round = 0; round < 3; round++) {
        multiply(ORDER, product, a, b);
        decompose(ORDER, product);
    }
    print_checksum("algebra", product, sizeof product);
    for (int round = 0; round < 200; round++) {
        diffuse(ORDER, a, b);
        diffuse(ORDER, b, a);
    }
    print_checksum("stencil", b, sizeof b);
}

static void run_transform(void)
{
    static struct complex signal[POINTS], roots[POINTS];
    for (int i = 0; i < POINTS; i++) {
        double angle = -2 * M_PI * i / POINTS;
        roots[i] = (struct complex){cos(angle), sin(angle)};
        signal[i].re = next_random();
    }
    for (int round = 0; round < 80; round++)
        transform(POINTS, signal, roots);
    print_checksum("transform", signal, sizeof signal);
}

static void run_gravity(void)
{
    static struct body bodies[BODIES];
    for (int i = 0; i < BODIES; i++) {
        bodies[i].mass = next_random();
        for (int axis = 0; axis < 3; axis++)
            bodies[i].position[axis] = next_random();
    }
    for (int round = 0; round < 1500; round++)
        advance(BODIES, bodies, 1e-4);
    print_checksum("gravity", bodies, sizeof bodies);
}

static void run_distance(void)
{
    static char letters[2 * LETTERS];
    static int row[LETTERS + 1];
    for (int i = 0; i < 2 * LETTERS; i++)
        letters[i] = (char)(next_random() * 4);
    edit_distances(LETTERS, row, letters, letters + LETTERS);
    print_checksum("distance", row, sizeof row);
}

int main(void)
{
    run_matrices();
    run_transform();
    run_gravity();
    run_distance();
    return 0;
}
