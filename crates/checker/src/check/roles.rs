//! The operators that have a reference, and the part that each parameter plays in it.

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
    /// A tensor or a scalar.
    Source,
    Out,
    /// Both `Input` and `Out`.
    InPlace,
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

#[derive(Debug)]
pub struct Roles {
    pub operator: &'static str,
    pub formula: Formula,
    /// One for each parameter.
    pub roles: &'static [Role],
}

pub static REFERENCES: [Roles; 26] = {
    use Formula::*;
    use Role::*;
    const fn roles(operator: &'static str, formula: Formula, roles: &'static [Role]) -> Roles {
        Roles { operator, formula, roles }
    }
    [
        roles("aclnnGatherV3", GatherV3, &[Input, Dim, Index, BatchDims, Mode, Out]),
        roles("aclnnGatherV2", GatherV2, &[Input, Dim, Index, Out]),
        roles("aclnnIndexSelect", IndexSelect, &[Input, Dim, Index, Out]),
        roles("aclnnEmbedding", Embedding, &[Input, Index, Out]),
        roles("aclnnGather", Gather, &[Input, Dim, Index, Out]),
        roles("aclnnGatherNd", GatherNd, &[Input, Index, Flag, Out]),
        roles("aclnnTake", Take, &[Input, Index, Out]),
        roles("aclnnIndexCopy", IndexCopy, &[Input, Dim, Index, Source, Out]),
        roles("aclnnInplaceIndexCopy", IndexCopy, &[InPlace, Dim, Index, Source]),
        roles("aclnnIndexAdd", IndexAdd, &[Input, Dim, Index, Source, Alpha, Out]),
        roles("aclnnScatter", Scatter, &[Input, Dim, Index, Source, Reduce, Out]),
        roles("aclnnInplaceScatter", Scatter, &[InPlace, Dim, Index, Source, Reduce]),
        roles("aclnnScatterValue", Scatter, &[Input, Dim, Index, Source, Reduce, Out]),
        roles("aclnnInplaceScatterValue", Scatter, &[InPlace, Dim, Index, Source, Reduce]),
        roles("aclnnScatterAdd", ScatterAdd, &[Input, Dim, Index, Source, Out]),
        roles("aclnnEmbeddingDenseBackward", EmbeddingBackward, &[Source, Index, RowCount, PaddingRow, Flag, Out]),
        roles("aclnnCast", Cast, &[Source, DataType, Out]),
        roles("aclnnInplaceCopy", Copy, &[Out, Source]),
        roles("aclnnAdd", Add, &[Input, Source, Alpha, Out]),
        roles("aclnnInplaceAdd", Add, &[InPlace, Source, Alpha]),
        roles("aclnnAdds", Add, &[Input, Source, Alpha, Out]),
        roles("aclnnInplaceAdds", Add, &[InPlace, Source, Alpha]),
        roles("aclnnMul", Mul, &[Input, Source, Out]),
        roles("aclnnInplaceMul", Mul, &[InPlace, Source]),
        roles("aclnnMuls", Mul, &[Input, Source, Out]),
        roles("aclnnInplaceMuls", Mul, &[InPlace, Source]),
    ]
};

impl Roles {
    pub fn of(operator: &str) -> Option<&'static Roles> {
        REFERENCES.iter().find(|roles| roles.operator == operator)
    }

    pub fn position(&self, wanted: Role) -> Option<usize> {
        let is_in_place = matches!(wanted, Role::Input | Role::Out);
        self.roles.iter().position(|&role| role == wanted || (role == Role::InPlace && is_in_place))
    }
}
