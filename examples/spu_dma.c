/* The SPU's way of working: bring data in from main memory by DMA while computing on the last piece, four lanes at
 * a time, and send the results back.
 *
 *     fourge run -t spu examples/spu_dma.c
 */
#include <spu_mfcio.h>
#include <stdio.h>

enum { VECTORS = 256, PIECES = 16, BYTES = VECTORS * sizeof(vec_float4) };
static const uint64_t input = 0x10000, output = 0x80000;
static vec_float4 buffers[2][VECTORS] __attribute__((aligned(128)));

static void wait_for(int tag) {
    mfc_write_tag_mask(1 << tag);
    mfc_read_tag_status_all();
}

/* Fills main memory with 0, 1, 2, ..., as the PowerPC side of a real program would. */
static void prepare(void) {
    vec_int4 numbers = {0, 1, 2, 3};
    for (int piece = 0; piece < PIECES; piece++) {
        for (int i = 0; i < VECTORS; i++, numbers = spu_add(numbers, 4)) buffers[0][i] = spu_convtf(numbers, 0);
        mfc_put(buffers[0], input + piece * BYTES, BYTES, 0, 0, 0);
        wait_for(0);
    }
}

/* y = 2x + 1, with each group of four reversed. */
static void transform(vec_float4 *data) {
    const vec_uchar16 reverse = {12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3};
    for (int i = 0; i < VECTORS; i++) {
        vec_float4 y = spu_madd(data[i], spu_splats(2.0f), spu_splats(1.0f));
        data[i] = spu_shuffle(y, y, reverse);
    }
}

int main(void) {
    prepare();
    mfc_get(buffers[0], input, BYTES, 0, 0, 0);
    for (int piece = 0; piece < PIECES; piece++) {
        int now = piece & 1, next = !now;
        /* The fence keeps this behind the put that last used the buffer. */
        if (piece + 1 < PIECES) mfc_getf(buffers[next], input + (piece + 1) * BYTES, BYTES, next, 0, 0);
        wait_for(now);
        transform(buffers[now]);
        mfc_put(buffers[now], output + piece * BYTES, BYTES, now, 0, 0);
    }
    wait_for(0), wait_for(1);

    mfc_get(buffers[0], output + PIECES * BYTES - 16, 16, 0, 0, 0);
    wait_for(0);
    vec_float4 last = buffers[0][0];
    printf("%g %g %g %g\n", spu_extract(last, 0), spu_extract(last, 1), spu_extract(last, 2), spu_extract(last, 3));
}
