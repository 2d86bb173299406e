// A small operator in the vendor's style, as something for `aclsim analyze` to read. It is never compiled.
#include "register/op_def_registry.h"

namespace ops {
class GatherV2 : public OpDef {
public:
    explicit GatherV2(const char* name) : OpDef(name) {
        this->Input("table").DataType({ge::DT_FLOAT, ge::DT_FLOAT, ge::DT_INT8, ge::DT_INT8});
        this->Input("picks").DataType({ge::DT_INT32, ge::DT_INT64, ge::DT_INT32, ge::DT_INT64});
        this->Output("rows").DataType({ge::DT_FLOAT, ge::DT_FLOAT, ge::DT_INT8, ge::DT_INT8});
        this->Attr("axis").AttrType(OPTIONAL).Int(0);
        this->AICore().AddConfig("ascend910b");
    }
};
OP_ADD(GatherV2);
}  // namespace ops
