//! The operators that can be checked, with their signatures.

/// What an operator computes. An in-place or a scalar form computes the same as the plain one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Formula {
    GatherV3,
    GatherV2,
    IndexSelect,
    Embedding,
    Gather,
    GatherNd,
    Take,
    IndexCopy,
    IndexAdd,
    Scatter,
    ScatterAdd,
    EmbeddingBackward,
    Cast,
    Copy,
    Add,
    Mul,
}

/// The part that a parameter plays in the formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Index,
    Source,
    Out,
    /// Both `Input` and `Out`.
    InPlace,
    /// A `Source` that is an `aclScalar`.
    ScalarSource,
    Alpha,
    Dim,
    BatchDims,
    Mode,
    Reduce,
    RowCount,
    PaddingRow,
    Flag,
    DataType,
}

pub struct Operator {
    pub name: &'static str,
    /// Its header is `aclnnop/aclnn_{header}.h`.
    pub header: &'static str,
    pub formula: Formula,
    /// Those of phase one, without the closing two.
    pub parameters: &'static [Parameter],
}

pub type Parameter = (&'static str, Role);

const SELF: Parameter = ("self", Role::Input);
const SELF_REF: Parameter = ("selfRef", Role::InPlace);
const DIM: Parameter = ("dim", Role::Dim);
const INDEX: Parameter = ("index", Role::Index);
const INDICES: Parameter = ("indices", Role::Index);
const SOURCE: Parameter = ("source", Role::Source);
const SRC: Parameter = ("src", Role::Source);
const VALUE: Parameter = ("value", Role::ScalarSource);
const OTHER: Parameter = ("other", Role::Source);
const OTHER_SCALAR: Parameter = ("other", Role::ScalarSource);
const ALPHA: Parameter = ("alpha", Role::Alpha);
const REDUCE: Parameter = ("reduce", Role::Reduce);
const OUT: Parameter = ("out", Role::Out);

const fn operator(
    name: &'static str,
    header: &'static str,
    formula: Formula,
    parameters: &'static [Parameter],
) -> Operator {
    Operator { name, header, formula, parameters }
}

#[rustfmt::skip]
pub static OPERATORS: [Operator; 26] = {
    use Formula::*;
    [
        operator("aclnnGatherV3", "gather_v3", GatherV3,
            &[SELF, DIM, INDEX, ("batchDims", Role::BatchDims), ("mode", Role::Mode), OUT]),
        operator("aclnnGatherV2", "gather_v2", GatherV2, &[SELF, DIM, INDEX, OUT]),
        operator("aclnnIndexSelect", "index_select", IndexSelect, &[SELF, DIM, INDEX, OUT]),
        operator("aclnnEmbedding", "embedding", Embedding, &[("weight", Role::Input), INDICES, OUT]),
        operator("aclnnGather", "gather", Gather, &[SELF, DIM, INDEX, OUT]),
        operator("aclnnGatherNd", "gather_nd", GatherNd, &[SELF, INDICES, ("negativeIndexSupport", Role::Flag), OUT]),
        operator("aclnnTake", "take", Take, &[SELF, INDEX, OUT]),
        operator("aclnnIndexCopy", "index_copy", IndexCopy,
            &[("selfRef", Role::Input), DIM, INDEX, SOURCE, ("outRef", Role::Out)]),
        operator("aclnnInplaceIndexCopy", "index_copy", IndexCopy, &[SELF_REF, DIM, INDEX, SOURCE]),
        operator("aclnnIndexAdd", "index_add", IndexAdd, &[SELF, DIM, INDEX, SOURCE, ALPHA, OUT]),
        operator("aclnnScatter", "scatter", Scatter, &[SELF, DIM, INDEX, SRC, REDUCE, OUT]),
        operator("aclnnInplaceScatter", "scatter", Scatter, &[SELF_REF, DIM, INDEX, SRC, REDUCE]),
        operator("aclnnScatterValue", "scatter", Scatter, &[SELF, DIM, INDEX, VALUE, REDUCE, OUT]),
        operator("aclnnInplaceScatterValue", "scatter", Scatter, &[SELF_REF, DIM, INDEX, VALUE, REDUCE]),
        operator("aclnnScatterAdd", "scatter_add", ScatterAdd, &[SELF, DIM, INDEX, SRC, OUT]),
        operator("aclnnEmbeddingDenseBackward", "embedding_dense_backward", EmbeddingBackward,
            &[("grad", Role::Source), INDICES, ("numWeights", Role::RowCount), ("paddingIdx", Role::PaddingRow),
                ("scaleGradByFreq", Role::Flag), OUT]),
        operator("aclnnCast", "cast", Cast, &[("self", Role::Source), ("dtype", Role::DataType), OUT]),
        operator("aclnnInplaceCopy", "copy", Copy, &[("selfRef", Role::Out), SRC]),
        operator("aclnnAdd", "add", Add, &[SELF, OTHER, ALPHA, OUT]),
        operator("aclnnInplaceAdd", "add", Add, &[SELF_REF, OTHER, ALPHA]),
        operator("aclnnAdds", "add", Add, &[SELF, OTHER_SCALAR, ALPHA, OUT]),
        operator("aclnnInplaceAdds", "add", Add, &[SELF_REF, OTHER_SCALAR, ALPHA]),
        operator("aclnnMul", "mul", Mul, &[SELF, OTHER, OUT]),
        operator("aclnnInplaceMul", "mul", Mul, &[SELF_REF, OTHER]),
        operator("aclnnMuls", "mul", Mul, &[SELF, OTHER_SCALAR, OUT]),
        operator("aclnnInplaceMuls", "mul", Mul, &[SELF_REF, OTHER_SCALAR]),
    ]
};

impl Operator {
    pub fn named(name: &str) -> Option<&'static Operator> {
        OPERATORS.iter().find(|operator| operator.name == name)
    }

    pub fn position(&self, wanted: Role) -> Option<usize> {
        self.parameters.iter().position(|&(_, role)| {
            role == wanted
                || matches!(
                    (role, wanted),
                    (Role::InPlace, Role::Input | Role::Out) | (Role::ScalarSource, Role::Source)
                )
        })
    }
}
