// The arguments of an operator: those of one of its legal calls, bent as a whole or broken one by one.
//
// SAMPLES is a table of nodes. A node is its length and then that many numbers, or -1 alone for a null pointer. A
// call's node holds a node for its product and one for each argument. A tensor is its type, its format and a node each
// for its dims and its storage, a scalar its type and value, a list the nodes of its members, and anything else its
// numbers.

#include <math.h>

#include "aclsim/aclsim.h"

enum { MOST_ITEMS = 64 };

static const double samples[] = {
#include "sample_numbers.h"
};

static __thread const double *sample;
// Made to every tensor of the call, so that they still fit one another.
static __thread struct { int64_t from, to; } new_length, new_type;

static int length_of(const double *node) { return node[0] < 0 ? 0 : node[0]; }

static const double *after(const double *node) { return node + 1 + length_of(node); }

static bool is_broken(void) { return below(4 * hostility) == 0; }

static int64_t integer(double usual) {
    if (is_broken()) {
        return below(2) ? odd_number() : (int64_t)below(9) - 4;
    }
    return fabs(usual) < 1e18 ? (int64_t)usual : absurd();
}

static double real(double usual) {
    static const double odd[] = {0, -0.0, -1, 1e-320, 1e30, -1e300, INFINITY, -INFINITY, NAN};
    return is_broken() ? odd[below(sizeof odd / sizeof *odd)] : usual;
}

static aclDataType data_type(double usual) {
    return is_broken() ? odd_number() : usual == new_type.from ? new_type.to : (int64_t)usual;
}

static uintptr_t string(const double *node) {
    char *text = host_array();
    for (int at = 0; at < length_of(node); at++) {
        text[at] = node[1 + at];
    }
    return (uintptr_t)text;
}

static int64_t length(double usual) { return usual == new_length.from ? new_length.to : usual; }

static uintptr_t tensor(const double *node) {
    static __thread unsigned next;
    const double *shape = node + 3, *stored = after(shape);
    int64_t dims[MOST_ITEMS], strides[MOST_ITEMS], storage[MOST_ITEMS], extent = 1, rank = length_of(shape);
    bool is_small = true;
    for (int axis = 0; axis < rank; axis++) {
        dims[axis] = length(shape[1 + axis]);
        if (below(4) == 0 && is_broken()) {
            dims[axis] = odd_number(), is_small = false;
        }
        strides[axis] = below(4) ? ONE_OF(0, 1, 2, 5, 24) : odd_number();
        extent += is_small ? (dims[axis] - 1) * (strides[axis] & 31) : 0;
    }
    int64_t storage_rank = stored[0] < 0 ? rank : length_of(stored);
    for (int axis = 0; axis < storage_rank; axis++) {
        storage[axis] = stored[0] < 0 ? dims[axis] : length(stored[1 + axis]);
    }
    // Strides of 0 would make a huge tensor legal, and then the work takes as long as it takes.
    bool is_strided = is_small && below(hostility) == 0;
    char *memory = is_broken() ? (char *)pick(DEVICE) : arena + next++ % 32 * (ARENA_BYTES / 64);
    return (uintptr_t)aclCreateTensor(dims, is_broken() ? (int64_t)below(rank + 1) : rank, data_type(node[1]),
                                      is_strided ? strides : NULL, below(4) == 0 ? integer(0) : 0, integer(node[2]),
                                      is_strided ? &extent : storage, is_strided ? 1 : storage_rank, memory);
}

static uintptr_t scalar(const double *node) {
    union {
        double wide[2];
        float narrow[2];
        int64_t whole;
    } value = {{0}};
    aclDataType type = data_type(node[1]);
    if (type == ACL_DOUBLE || type == ACL_COMPLEX128) {
        value.wide[0] = real(node[2]);
    } else if (type == ACL_FLOAT || type == ACL_COMPLEX64) {
        value.narrow[0] = real(node[2]);
    } else {
        value.whole = integer(node[2]);
    }
    return (uintptr_t)aclCreateScalar(&value, type);
}

static uintptr_t descriptor(Sort sort, const double *node);

static uintptr_t collection(Sort sort, const double *node) {
    int64_t integers[MOST_ITEMS];
    float floats[MOST_ITEMS];
    bool flags[MOST_ITEMS];
    void *members[MOST_ITEMS];
    bool is_list = sort == TENSOR_LIST || sort == SCALAR_LIST;
    int count = 0;
    for (const double *item = node + 1; item < after(node) && count < MOST_ITEMS; count++) {
        integers[count] = integer(*item), floats[count] = real(*item), flags[count] = *item;
        members[count] = is_list ? (void *)descriptor(sort == TENSOR_LIST ? TENSOR : SCALAR, item) : NULL;
        // Now and then an item comes twice.
        item = is_broken() ? item : is_list ? after(item) : item + 1;
    }
    count = is_broken() ? (int)below(count + 1) : count;
    return sort == INT_ARRAY     ? (uintptr_t)aclCreateIntArray(integers, count)
           : sort == FLOAT_ARRAY ? (uintptr_t)aclCreateFloatArray(floats, count)
           : sort == BOOL_ARRAY  ? (uintptr_t)aclCreateBoolArray(flags, count)
           : sort == TENSOR_LIST ? (uintptr_t)aclCreateTensorList((void *)members, count)
                                 : (uintptr_t)aclCreateScalarList((void *)members, count);
}

static uintptr_t descriptor(Sort sort, const double *node) {
    if (!node || is_broken()) {
        return below(2) ? pick(sort) : sort == TEXT ? bad_host_pointer() : bad_handle(sort);
    }
    return node[0] < 0 ? 0
           : sort == TENSOR ? tensor(node)
           : sort == SCALAR ? scalar(node)
           : sort == TEXT   ? string(node)
                            : collection(sort, node);
}

// With -1, or now and then, the arguments are all random.
static void choose_sample(int start) {
    sample = start < 0 || below(8) == 0 ? NULL : samples + start;
    new_length.from = below(3) ? -1 : ONE_OF(1, 2, 3, 4), new_length.to = ONE_OF(0, 0, 1, 7, 17);
    new_type.from = below(3) ? -1 : ONE_OF(ACL_FLOAT, ACL_FLOAT, ACL_FLOAT16, ACL_INT64), new_type.to = below(44);
    if (sample && below(8)) {
        aclsimSetProduct(sample[1] < 0 ? "Ascend910B" : (char *)string(sample + 1));
    }
}

static const double *argument(int position) {
    const double *node = sample ? sample + 1 : NULL;
    for (int at = 0; node && at <= position; at++) {
        node = after(node);
    }
    return node;
}

static double number(int position) {
    return sample && length_of(argument(position)) ? argument(position)[1] : (double)below(3);
}
