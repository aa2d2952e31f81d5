/* The M4RI reference: a driver that only the benchmark builds.
 *
 *   m4ri multiply BOARDS MOVES K BATCH   packed PIO boards times the inverse matrix, into MOVES,
 *                                        BATCH at a time and with tables of 2^K rows
 *   m4ri invert SIDE                     reduces [A, I] for the ring rule on SIDE x SIDE
 *
 * Each prints the seconds that M4RI's own calls took.
 */
#include <m4ri/m4ri.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_BATCH = 1 << 16 };

static double seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "m4ri: %s\n", what);
        exit(1);
    }
}

static mzd_t *ring(int side) {
    mzd_t *matrix = mzd_init(side * side, side * side);
    for (int square = 0; square < side * side; square++) {
        for (int near = 0; near < 9; near++) {
            int row = square / side + near / 3 - 1, col = square % side + near % 3 - 1;
            if (near != 4 && row >= 0 && row < side && col >= 0 && col < side) {
                mzd_write_bit(matrix, square, row * side + col, 1);
            }
        }
    }
    return matrix;
}

static double multiply(const char *from, const char *to, int k, int batch) {
    require(0 < batch && batch <= MAX_BATCH, "the batch is too large");
    FILE *in = fopen(from, "rb"), *out = fopen(to, "wb");
    require(in && out, "cannot open a file");
    const mzd_t *inverse = mzd_inv_m4ri(NULL, ring(8), 0);
    mzd_t *boards = mzd_init(batch, 64), *moves = mzd_init(batch, 64);
    static uint64_t words[MAX_BATCH];
    double taken = 0;
    size_t count;
    while ((count = fread(words, sizeof *words, batch, in)) > 0) {
        for (rci_t row = 0; row < batch; row++) {
            mzd_row(boards, row)[0] = words[row];
        }
        double start = seconds();
        mzd_mul_m4rm(moves, boards, inverse, k);
        taken += seconds() - start;
        for (rci_t row = 0; row < batch; row++) {
            words[row] = mzd_row(moves, row)[0];
        }
        require(fwrite(words, sizeof *words, count, out) == count, "cannot write");
    }
    require(fclose(in) == 0 && fclose(out) == 0, "cannot close a file");
    return taken;
}

static double invert(int side) {
    const rci_t n = side * side;
    mzd_t *matrix = ring(side), *identity = mzd_init(n, n);
    mzd_set_ui(identity, 1);
    mzd_t *both = mzd_concat(NULL, matrix, identity);
    double start = seconds();
    mzd_echelonize(both, 1);
    double taken = seconds() - start;

    /* The recorded operations must turn A into its reduced form; try them on random boards. */
    mzd_t *boards = mzd_init(n, 64);
    mzd_randomize(boards);
    const mzd_t *reduced = mzd_submatrix(NULL, both, 0, 0, n, n);
    const mzd_t *operations = mzd_submatrix(NULL, both, 0, n, n, 2 * n);
    const mzd_t *through = mzd_mul(NULL, operations, mzd_mul(NULL, matrix, boards, 0), 0);
    require(mzd_equal(through, mzd_mul(NULL, reduced, boards, 0)), "the reduction is wrong");
    return taken;
}

int main(int argc, char **argv) {
    if (argc == 6 && strcmp(argv[1], "multiply") == 0) {
        printf("%f\n", multiply(argv[2], argv[3], atoi(argv[4]), atoi(argv[5])));
    } else {
        require(argc == 3 && strcmp(argv[1], "invert") == 0, "usage: multiply IN OUT K BATCH | invert SIDE");
        printf("%f\n", invert(atoi(argv[2])));
    }
    return 0;
}
