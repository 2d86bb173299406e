// What the toolkit's macros and helpers do to a shape or demand of an argument, for tensors of known shape.
// A repository's own definition of a name comes first. Names with two underscores are built into the evaluator.

#define __REFUSE_IF(bad, leave) if (bad) { __error(); leave; }
#define __RANK(t) (t)->GetViewShape().GetDimNum()
#define __SHAPE(t) (t)->GetViewShape()

// These name what fails.
#define OP_CHECK_IF(bad, report, leave) if (bad) { report; leave; }
#define OP_TILING_CHECK(bad, report, leave) if (bad) { report; leave; }
#define OPS_ERR_IF(bad, report, leave) if (bad) { report; leave; }
#define OP_LOGE_IF(bad, status, ...) __REFUSE_IF(bad, return status)
#define OPS_CHECK(bad, report, leave) if (bad) { report; leave; }
#define OPS_LOG_E_IF(bad, context, leave, ...) __REFUSE_IF(bad, leave)
#define OP_CHECK_INFERSHAPE(bad, leave, ...) __REFUSE_IF(bad, leave)
#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE(bad, leave, ...) __REFUSE_IF(bad, leave)

// These name what must hold.
#define OP_CHECK(good, report, leave) if (!(good)) { report; leave; }
#define CHECK_RET(good, status) __REFUSE_IF(!(good), return status)
#define CHECK_COND(good, status, ...) __REFUSE_IF(!(good), return status)
#define CHECK_RET_CODE(status, ...) __REFUSE_IF((status) != 0, return GRAPH_FAILED)

#define OP_CHECK_NULL(p, leave) __REFUSE_IF((p) == nullptr, leave)
#define OPS_LOG_E_IF_NULL(context, p, leave) OP_CHECK_NULL(p, leave)
#define OP_CHECK_NOTNULL(p) OP_CHECK_NULL(p, return GRAPH_FAILED)
#define OP_CHECK_NULL_WITH_CONTEXT(context, p) OP_CHECK_NOTNULL(p)
#define OPS_CHECK_NULL_WITH_CONTEXT(context, p) OP_CHECK_NOTNULL(p)
#define OP_CHECK_COMM_INPUT(size, executor) OP_CHECK_NOTNULL(size) OP_CHECK_NOTNULL(executor)
#define OP_CHECK_DTYPE_NOT_SUPPORT(t, list, leave) __REFUSE_IF(!CheckType((t)->GetDataType(), list), leave)
#define OP_CHECK_DTYPE_NOT_MATCH(t, dtype, leave) __REFUSE_IF((t)->GetDataType() != (dtype), leave)
#define OP_CHECK_DTYPE_NOT_SAME(a, b, leave) OP_CHECK_DTYPE_NOT_MATCH(a, (b)->GetDataType(), leave)
#define OP_CHECK_RESULT_DTYPE_CAST_FAILED(from, to, leave) __REFUSE_IF(!CanCast(from, to), leave)
#define OP_CHECK_MAX_DIM(t, most, leave) __REFUSE_IF(__RANK(t) > (most), leave)
#define OP_CHECK_MIN_DIM(t, least, leave) __REFUSE_IF(__RANK(t) < (least), leave)
#define OP_CHECK_WRONG_DIMENSION(t, rank, leave) __REFUSE_IF(__RANK(t) != (rank), leave)
#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(t, shape, leave) __REFUSE_IF(__SHAPE(t) != (shape), leave)
#define OP_CHECK_SHAPE_NOT_EQUAL(a, b, leave) __REFUSE_IF(__SHAPE(a) != __SHAPE(b), leave)
#define OP_CHECK_SHAPE_AND_SCALAR_EQUAL(a, b, leave) \
    __REFUSE_IF(__SHAPE(a) != __SHAPE(b) && ((a)->Numel() != 1 || (b)->Numel() != 1), leave)
#define OP_CHECK_BROADCAST_WITH_SHAPE(t, shape, leave) __REFUSE_IF(!CheckBroadcastShape(__SHAPE(t), shape), leave)
#define OP_CHECK_BROADCAST(a, b, leave) OP_CHECK_BROADCAST_WITH_SHAPE(a, __SHAPE(b), leave)
#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(a, b, result, leave) \
    __REFUSE_IF(!BroadcastInferShape(__SHAPE(a), __SHAPE(b), result), leave)
#define OP_CHECK_TENSORLIST_SIZE_EQUAL(a, b, leave) __REFUSE_IF((a)->Size() != (b)->Size(), leave)

#define ADD_TO_LAUNCHER_LIST_AICORE(type, ...) __launch(false, #type, __VA_ARGS__)
#define ADD_TO_LAUNCHER_LIST_AICPU(type, ...) __launch(true, #type, __VA_ARGS__)
#define INFER_SHAPE(...) 0
#define likely(x) (x)
#define unlikely(x) (x)
#define LIKELY(x) (x)
#define UNLIKELY(x) (x)
#define assert(good) if (!(good)) throw 0

// These say nothing about the interface, and would only trip the grammar.
#define ACLNN_API
#define ASCENDC_EXTERN_C
#define __aicore__
#define __gm__
#define __attribute__(...)
#define OP_TYPE_REGISTER(...)
#define BEGIN_TILING_DATA_DEF(...)
#define TILING_DATA_FIELD_DEF(...)
#define TILING_DATA_FIELD_DEF_ARR(...)
#define TILING_DATA_FIELD_DEF_STRUCT(...)
#define END_TILING_DATA_DEF
#define REGISTER_TILING_DATA_CLASS(...)

const int64_t UNKNOWN_DIM = -1;
const int64_t UNKNOWN_DIM_NUM = -2;
const Shape UNKNOWN_RANK = {-2};
const Shape UNKNOWN_SHAPE = {-1};
const size_t kMaxDimNum = 25;
const int64_t INT32_MAX = 2147483647;
const int64_t INT32_MIN = -2147483648;
const int64_t INT_MAX = INT32_MAX;
const int64_t UINT32_MAX = 4294967295;
const int64_t INT64_MAX = 9223372036854775807;
const int64_t EOK = 0;
const int64_t npos = -1;

bool IsUnknownRank(const Shape& shape) { return false; }
bool IsUnknownShape(const Shape& shape) { return false; }
void SetUnknownRank(Shape& shape) { shape = {-2}; }
void SetUnknownShape(int64_t rank, Shape& shape) { shape = {-1}; }
bool IsConstTensor(const Tensor* tensor) { return tensor != nullptr; }
bool IsRegBase(NpuArch arch = GetCurNpuArch()) { return arch == 3510; }
bool IsRegbase(NpuArch arch = GetCurNpuArch()) { return arch == 3510; }
bool IsRegbaseSocVersion(const TilingContext* context) { return IsRegbase(); }
Shape EnsureNotScalar(const Shape& shape) { return shape.IsScalar() ? Shape({1}) : shape; }
Shape ToShapeVector(const Shape& shape) { return shape; }
void ToShape(const Shape& dims, Shape& shape) { shape = dims; }

int64_t GetUbBlockSize(const TilingContext* context) { return __platform(); }
int64_t GetVRegSize(const TilingContext* context) { return __platform(); }
int64_t GetCacheLineSize(const TilingContext* context) { return __platform(); }

// A tiling class overrides the stages that it needs.
struct TilingBaseClass {
    TilingContext* context_;
    TilingBaseClass(TilingContext* context) : context_(context) {}
    graphStatus GetShapeAttrsInfo() { return 0; }
    graphStatus GetPlatformInfo() { return 0; }
    bool IsCapable() { return true; }
    graphStatus DoOpTiling() { return 0; }
    graphStatus DoLibApiTiling() { return 0; }
    graphStatus GetWorkspaceSize() { return 0; }
    graphStatus PostTiling() { return 0; }
#define __STAGE(name) { graphStatus status = name(); if (status != GRAPH_SUCCESS) return status; }
    graphStatus DoTiling()
    {
        __STAGE(GetShapeAttrsInfo) __STAGE(GetPlatformInfo)
        if (!IsCapable()) return GRAPH_PARAM_INVALID;
        __STAGE(DoOpTiling) __STAGE(DoLibApiTiling) __STAGE(GetWorkspaceSize)
        return PostTiling();
    }
};

int64_t CeilDiv(int64_t a, int64_t b) { return (a + b - 1) / b; }
int64_t FloorDiv(int64_t a, int64_t b) { return a / b; }
int64_t CeilAlign(int64_t a, int64_t b) { return CeilDiv(a, b) * b; }
int64_t FloorAlign(int64_t a, int64_t b) { return a / b * b; }

bool CheckBroadcastShape(const Shape& a, const Shape& b) { return __broadcastable(a, b); }

bool BroadcastInferShape(const Shape& a, const Shape& b, Shape& result)
{
    __REFUSE_IF(!__broadcastable(a, b), return false)
    result = __broadcast(a, b);
    return true;
}

bool CheckReduceOutShape(const aclTensor* a, const aclTensor* b)
{
    OP_CHECK_SHAPE_AND_SCALAR_EQUAL(a, b, return false)
    return true;
}

// Two images have the same batch and channels.
bool CheckNCDimValid(const aclTensor* a, const aclTensor* b)
{
    __REFUSE_IF(a->GetStorageFormat() != FORMAT_NCHW && a->GetStorageFormat() != FORMAT_NHWC, return false)
    int64_t channels = a->GetStorageFormat() == FORMAT_NCHW ? 1 : 3;
    __REFUSE_IF(__SHAPE(a)[0] != __SHAPE(b)[0] || __SHAPE(a)[channels] != __SHAPE(b)[channels], return false)
    return true;
}

bool BroadcastShape(const Shape* a, const Shape* b, Shape* result) { return BroadcastInferShape(*a, *b, *result); }

bool BroadcastShape(const vector<const Shape*>& shapes, Shape* result)
{
    Shape joined = *shapes[0];
    for (size_t i = 1; i < shapes.size(); ++i) {
        __REFUSE_IF(!BroadcastInferShape(joined, *shapes[i], joined), return false)
    }
    *result = joined;
    return true;
}

graphStatus InferShape4Elewise(InferShapeContext* context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return 0;
}

graphStatus InferShape4Broadcast(InferShapeContext* context, size_t count = 2)
{
    vector<const Shape*> shapes;
    for (size_t i = 0; i < count; ++i) {
        shapes.push_back(context->GetInputShape(i));
    }
    return BroadcastShape(shapes, context->GetOutputShape(0)) ? 0 : GRAPH_FAILED;
}

graphStatus ReduceDimsWithKeepDims(const Shape* shape, const int64_t* axes, int32_t count, Shape* result)
{
    *result = __reduce(*shape, __elements(axes, count), true);
    return 0;
}

graphStatus ReduceDimsWithoutKeepDims(const Shape* shape, const int64_t* axes, int32_t count, Shape* result)
{
    *result = __reduce(*shape, __elements(axes, count), false);
    return 0;
}

graphStatus ReduceDims(const Shape* shape, const Tensor* axes, int32_t count, bool keep, Shape* result)
{
    *result = __reduce(*shape, __elements(axes->GetData(), count), keep);
    return 0;
}

graphStatus InferShape4Reduce(InferShapeContext* context)
{
    const Tensor* axes = context->GetInputTensor(1);
    bool keep = *context->GetAttrs()->GetBool(0);
    return ReduceDims(context->GetInputShape(0), axes, axes->GetShapeSize(), keep, context->GetOutputShape(0));
}

bool GetConstInt(InferShapeContext* context, int64_t index, int64_t& value)
{
    value = __scalar(context->GetInputTensor(index));
    return true;
}

void GetValueToShape(const Tensor* tensor, Shape& values)
{
    values = __elements(tensor->GetData(), tensor->GetShapeSize());
}

bool GetConstIntToShape(InferShapeContext* context, int64_t index, Shape& values)
{
    GetValueToShape(context->GetInputTensor(index), values);
    return true;
}

// The standard algorithms that call back.
template <typename It, typename F> void for_each(It at, It end, F f) { for (int64_t i = 0; i < end - at; ++i) f(at[i]); }

template <typename It, typename F> bool any_of(It at, It end, F f)
{
    for (int64_t i = 0; i < end - at; ++i) if (f(at[i])) return true;
    return false;
}

template <typename It, typename F> bool all_of(It at, It end, F f)
{
    for (int64_t i = 0; i < end - at; ++i) if (!f(at[i])) return false;
    return true;
}

template <typename It, typename F> It find_if(It at, It end, F f)
{
    for (int64_t i = 0; i < end - at; ++i) if (f(at[i])) return at + i;
    return end;
}

template <typename It, typename F> bool none_of(It at, It end, F f) { return !any_of(at, end, f); }
template <typename It, typename T> void fill_n(It at, int64_t count, T value) { for (int64_t i = 0; i < count; ++i) at[i] = value; }
template <typename It, typename T> void fill(It at, It end, T value) { fill_n(at, end - at, value); }
template <typename T> void swap(T& a, T& b) { T kept = a; a = b; b = kept; }

template <typename It, typename To, typename F> void transform(It at, It end, To to, F f)
{
    for (int64_t i = 0; i < end - at; ++i) to[i] = f(at[i]);
}

template <typename It, typename To> void copy(It at, It end, To to) { for (int64_t i = 0; i < end - at; ++i) to[i] = at[i]; }
template <typename T> auto back_inserter(T& container) { return container.end(); }
