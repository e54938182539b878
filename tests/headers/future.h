/* What C allows and CUDA's headers do not use yet. */
#include <stdbool.h>

typedef enum { FUTURE_LOW, FUTURE_HIGH = 3 } FutureLevel;
typedef enum FutureWide_enum { FUTURE_SMALL = 1, FUTURE_HUGE = 0x100000000ULL } FutureWide;
enum { FUTURE_LOOSE = 7, FUTURE_LOOSE_NEGATIVE = -7 };

typedef struct FutureBits_st {
    char before;
    unsigned mode : 3;
    int delta : 5;
    unsigned : 0;
    bool on : 1;
    FutureLevel level : 2;
    unsigned : 4;
    unsigned long long wide : 40;
    short after;
    union {
        struct { unsigned low : 4, high : 4; };
        unsigned char both;
    };
} FutureBits;

typedef struct __attribute__((packed)) { char tag; double value; short count; } FuturePacked;
#pragma pack(push, 2)
typedef struct { char tag; long long value; } FuturePackedByTwo;
#pragma pack(pop)
typedef struct { float x; _Alignas(8) float y; _Alignas(32) char z; } FutureAligned;

typedef int (*FutureHandler)(int code, void *);
typedef struct FutureTable_st {
    FutureHandler handlers[4];
    void (*hooks[2])(const char *format, ...);
    int grid[2][3];
    FutureWide wide;
    struct { long x; } points[2], *more;
    enum { FUTURE_INNER } inner;
    unsigned char tail[];
} FutureTable;

typedef struct self { int self, Self, crate, super, fn, gen, async, type, type_, _; } Self;
typedef struct { int count; } *FutureHandle;
typedef float FutureVector[3];

CUresult cuFutureSum(const int values[], FutureVector vector, int, int matrix[][3], bool self, int *Some);
CUresult cuFutureVisit(int visit(int), volatile int *flag);
FutureAligned cuFutureByValue(FuturePacked packed, FutureAligned aligned);
void cuFutureNothing(void);
const char *cuFutureName(void);
CUresult __cuFutureReserved(void);
int match(int loop);
static inline CUresult cuFutureForward(unsigned flags) { return cuInit(flags); }

#define FUTURE_RATIO 1.5
#define FUTURE_THIRD (1.0f / 3)
#define FUTURE_TEXT "tab\t\"quoted\" " "caf\xc3\xa9 */"
#define FUTURE_WRAPPED ("inside")
#define FUTURE_MASK (1ULL << 40 | FUTURE_HIGH)
#define FUTURE_BIG 0x100000000
#define FUTURE_LETTER 'a'
#define FUTURE_BYTE ((char)-2)
#define FUTURE_YES ((bool)1)
#define FUTURE_LONG_SIZE sizeof(long)
#define FUTURE_STATUS ((CUresult)719)
#define FUTURE_NO_HANDLER ((FutureHandler)0)
#define FUTURE_SAME FUTURE_RATIO
#define FutureCount unsigned int
#define FUTURE_GONE 1
#undef FUTURE_GONE
#define FUTURE_LARGEST FUTURE_HUGE
#define FUTURE_LARGE_CAST ((FutureWide)0x100000001ULL)
#define FUTURE_RESTORED FUTURE_LOW
#pragma push_macro("FUTURE_RESTORED")
#undef FUTURE_RESTORED
#define FUTURE_RESTORED FUTURE_HIGH
#pragma pop_macro("FUTURE_RESTORED")
