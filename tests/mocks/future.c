/* The functions of future.h, compiled against it, so that C reads what Rust writes. */
typedef int CUresult;
CUresult cuInit(unsigned flags) { return flags + 1; }
#include "../headers/future.h"

CUresult cuFutureSum(const int values[], FutureVector vector, int row, int matrix[][3], bool twice, int *sum) {
    *sum = (values[1] + vector[2] + matrix[row][2]) * (twice ? 2 : 1);
    return 0;
}

FutureAligned cuFutureByValue(FuturePacked packed, FutureAligned aligned) {
    return (FutureAligned){ packed.value, aligned.y + packed.count, aligned.z };
}

/* Borrowed to look at bit-fields. */
CUresult cuFutureVisit(int visit(int), volatile int *flag) {
    FutureBits *bits = (FutureBits *)flag;
    int right = bits->mode == 5 && bits->delta == -3 && bits->on && bits->level == FUTURE_HIGH && bits->both == 0x21;
    bits->wide = 0xFEDCBA9876;
    bits->delta = -16;
    return visit(right);
}
