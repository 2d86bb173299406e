// A small operator in the vendor's style, as something for `aclsim analyze` to read. It is never compiled.
#include "register/op_def_registry.h"

namespace ops {
static ge::graphStatus Tile(gert::TilingContext* context) {
    if (context->GetInputShape(1)->GetStorageShape().GetShapeSize() > INT32_MAX) return ge::GRAPH_FAILED;
    return context->SetBlockDim(1);
}

class GatherV2 : public OpDef {
public:
    explicit GatherV2(const char* name) : OpDef(name) {
        this->Input("table").DataTypeList({ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_BF16, ge::DT_DOUBLE, ge::DT_INT8,
                                           ge::DT_UINT8, ge::DT_INT16, ge::DT_INT32, ge::DT_INT64, ge::DT_BOOL,
                                           ge::DT_COMPLEX64, ge::DT_COMPLEX128});
        this->Input("picks").DataTypeList({ge::DT_INT32, ge::DT_INT64});
        this->Output("rows").Follow("table");
        this->Attr("axis").AttrType(OPTIONAL).Int(0);
        this->AICore().SetTiling(Tile).AddConfig("ascend910b");
    }
};
OP_ADD(GatherV2);
}  // namespace ops
