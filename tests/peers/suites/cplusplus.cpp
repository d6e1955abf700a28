// What C++ asks of a back end: exceptions through every kind of frame, thunks, thread-local objects and type information.
#include <alloca.h>
#include <exception>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <typeinfo>

#define APART [[gnu::noinline]]

// On big-endian o32 libunwind exchanges the halves of a saved double, or restores neither.
#if defined(_ABIO32)
using Real = volatile double;
#else
using Real = double;
#endif

static volatile int one = 1;
static int live;

struct Guard {
    const char *name;
    Guard(const char *name) : name(name) { live++; }
    ~Guard() { printf("~%s ", name), live--; }
};

struct Base {
    virtual ~Base() = default;
    long tag = 5;
};
struct Adder {
    virtual double add(int count, ...) = 0;
};
struct Both : Base, Adder {
    double add(int count, ...) override {
        va_list list;
        va_start(list, count);
        double sum = tag;
        while (count--) sum += va_arg(list, double);
        va_end(list);
        if (sum < 0) throw *this;
        return sum;
    }
};

template <class T> APART void fail(T value) {
    if (one) throw value;
}

// Fills the saved registers with other values, which the unwinder must take back.
APART int crowded(int depth) {
    int a = one * 3, b = one * 5, c = one * 7, d = one * 11, e = one * 13, f = one * 17, g = one * 19, h = one * 23;
    Real x = one * 0.5, y = one * 0.25;
    if (depth == 0) fail(depth + 40);
    int inner = crowded(depth - 1);
    return (((((((inner * a + b) * c + d) * e + f) * g + h) ^ a) * b + c) * x + y) * d;
}

APART void keeps_registers() {
    int a = one + 1, b = one + 2, c = one + 3, d = one + 4, e = one + 5, f = one + 6, g = one + 7, h = one + 8;
    long long wide = one * 0x100000001LL;
    Real x = one + 0.5, y = one + 0.25;
    for (int round = 0; round < 3; round++) {
        try {
            a += crowded(round);
        } catch (int code) {
            b += code, wide += b, x = x + y;
        }
    }
    printf("%d %d %d %d %d %d %d %d %llx %g %g\n", a, b, c, d, e, f, g, h, wide, x, y);
}

struct Block {
    int words[40];
};

APART void by_value(Block block, int, int, int, int, int, int, int, int, long long last) { fail(block.words[39] + last); }

APART void variadic(int count, ...) {
    Guard guard("variadic");
    va_list list;
    va_start(list, count);
    Block block = {};
    while (count--) block.words[39] += va_arg(list, int);
    va_end(list);
    by_value(block, 1, 2, 3, 4, 5, 6, 7, 8, 100);
}

APART void large() {
    volatile char room[100000];
    room[one] = 2;
    variadic(room[one], 20, 3);
    room[0] = 0;
}

APART void dynamic(int size) {
    Guard guard("dynamic");
    alignas(64) char aligned[64];
    char *room = (char *)alloca(size);
    strcpy(room, strcpy(aligned, "room"));
    try {
        large();
    } catch (...) {
        printf("%s %s ", room, aligned);
        throw;
    }
}

// Only one path needs a frame.
APART int wrapped(int value) {
    if (__builtin_expect(value != 1, 1)) return value;
    fail("text");
    return one;
}

struct Counter {
    int count = 10 * one;
    ~Counter() { printf("~counter %d ", count); }
};
thread_local Counter counter;

void *in_thread(void *) {
    try {
        fail(++counter.count);
    } catch (int count) {
        printf("thread %d ", count);
    }
    return nullptr;
}

int main() {
    keeps_registers();
    try {
        dynamic(100 * one);
    } catch (int) {
        return 1;
    } catch (long long sum) {
        printf("%lld\n", sum);
    }
    try {
        wrapped(wrapped(2 * one) - 1);
    } catch (const char *text) {
        printf("%s\n", text);
    }

    Both both;
    Adder *volatile adder = &both;
    try {
        printf("%g ", adder->add(9, 1., 2., 3., 4., 5., 6., 7., 8., 9.5));
        adder->add(1, -9.);
    } catch (Base &base) {
        printf("%s %d\n", typeid(base).name(), dynamic_cast<Adder *>(&base) != nullptr);
    }

    counter.count += 5;
    pthread_t thread;
    pthread_create(&thread, nullptr, in_thread, nullptr);
    pthread_join(thread, nullptr);
    printf("%d %d\n", counter.count, live);

    std::set_terminate([] { puts("terminate"), fflush(stdout), _Exit(0); });
    []() noexcept { fail(1); }();
    return 1;
}
