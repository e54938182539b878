/* Prints the nanoseconds that one call takes from C: cuCtxGetCurrent on a mock, with "context" the
 * same on a GPU, and with "launch" an empty kernel's launch. ours/src/bin/calls.rs does the same. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int cuInit(unsigned), cuCtxGetCurrent(void **);

/* The mock that this is linked against lacks these. */
__attribute__((weak)) int cuDevicePrimaryCtxRetain(void **, int), cuCtxSetCurrent(void *), cuCtxSynchronize(void),
    cuModuleLoadData(void **, const void *), cuModuleGetFunction(void **, void *, const char *),
    cuLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **, void **);

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(int count, char **arguments) {
    void *context, *module, *kernel = NULL;
    int launch = count > 1 && !strcmp(arguments[1], "launch"), failed = cuInit(0);
    long calls = launch ? 100000 : 50000000;
    if (count > 1) {
        failed |= cuDevicePrimaryCtxRetain(&context, 0);
        failed |= cuCtxSetCurrent(context);
        failed |= cuModuleLoadData(&module, ".version 7.0\n.target sm_75\n.address_size 64\n.entry empty() { ret; }");
        failed |= cuModuleGetFunction(&kernel, module, "empty");
    }
    double start = now();
    if (launch) {
        for (long i = 0; i < calls; i++) failed |= cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
        failed |= cuCtxSynchronize();
    } else {
        for (long i = 0; i < calls; i++) failed |= cuCtxGetCurrent(&context);
    }
    printf("%f\n", (now() - start) / calls);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
