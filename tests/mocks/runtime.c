/* A stand-in for libcudart 12.2, whose per-thread variants cannot be told apart without a GPU. */
int cudaRuntimeGetVersion(int *version) { *version = 12020; return 0; }
int cudaStreamQuery(void) { return 10; }
int cudaStreamQuery_ptsz(void) { return 11; }
