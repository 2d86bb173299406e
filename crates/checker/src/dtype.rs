//! Element types and formats: their names in cases, in models and in C, and the vendor's rules for mixing types.

use std::sync::LazyLock;

use aclsim_protocol::data_type::DataType::{self, *};
use aclsim_protocol::format::Format;
use strum::VariantArray;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Bool,
    Unsigned,
    Signed,
    Float,
    Complex,
    /// Strings and `UNDEFINED`.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dtype {
    /// As in a case.
    pub name: &'static str,
    pub code: i32,
    pub class: Class,
    pub bits: usize,
}

pub const FLOAT: Dtype = Dtype::new(ACL_FLOAT);
pub const FLOAT16: Dtype = Dtype::new(ACL_FLOAT16);
pub const BF16: Dtype = Dtype::new(ACL_BF16);
pub const DOUBLE: Dtype = Dtype::new(ACL_DOUBLE);
pub const UINT8: Dtype = Dtype::new(ACL_UINT8);
pub const INT32: Dtype = Dtype::new(ACL_INT32);
pub const INT64: Dtype = Dtype::new(ACL_INT64);
pub const UNDEFINED: Dtype = Dtype::new(ACL_DT_UNDEFINED);

/// The first [`EVERYDAY`] of them have arithmetic of their own. Seeded cases depend on their order.
pub static DTYPES: LazyLock<Vec<Dtype>> = LazyLock::new(|| {
    let mut dtypes: Vec<Dtype> = DataType::VARIANTS.iter().copied().map(Dtype::new).collect();
    let classes = [Class::Float, Class::Signed, Class::Unsigned, Class::Bool, Class::Complex, Class::Other];
    let rank = |dtype: &Dtype| classes.iter().position(|&class| class == dtype.class);
    dtypes.sort_by_key(|dtype| (!dtype.is_everyday(), rank(dtype), *dtype != FLOAT, dtype.bits));
    dtypes
});
pub const EVERYDAY: usize = 15;

/// Each format with its name in a case.
pub fn formats() -> impl Iterator<Item = (&'static str, Format)> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| Format::VARIANTS.iter().map(Format::to_string).collect());
    let names = NAMES.iter().map(|name| name.trim_start_matches("ACL_").trim_start_matches("FORMAT_"));
    names.zip(Format::VARIANTS.iter().copied())
}

pub fn format_with_code(code: i32) -> Option<Format> {
    Format::VARIANTS.iter().copied().find(|&format| format as i32 == code)
}

/// Whether the elements lie where the strides say. The other formats are tiled.
pub fn is_strided(code: i32) -> bool {
    format_with_code(code).is_some_and(Format::is_strided)
}

/// The name in a case of a dtype that a model names.
pub fn case_name(model_name: &str) -> String {
    match model_name {
        "float32" => FLOAT.name.to_owned(),
        "bfloat16" => BF16.name.to_owned(),
        other => other.to_ascii_uppercase(),
    }
}

impl Dtype {
    pub const fn new(data_type: DataType) -> Dtype {
        let class = match data_type.name().as_bytes() {
            b"BOOL" => Class::Bool,
            [b'U', b'I', b'N', b'T', ..] => Class::Unsigned,
            [b'I', b'N', b'T', ..] => Class::Signed,
            [b'C', b'O', b'M', b'P', b'L', b'E', b'X', ..] => Class::Complex,
            _ if data_type.bits() > 0 => Class::Float,
            _ => Class::Other,
        };
        Dtype { name: data_type.name(), code: data_type as i32, class, bits: data_type.bits() }
    }

    pub fn named(name: &str) -> Option<Dtype> {
        DTYPES.iter().copied().find(|dtype| dtype.name == name)
    }

    pub fn with_code(code: i64) -> Option<Dtype> {
        DTYPES.iter().copied().find(|dtype| i64::from(dtype.code) == code)
    }

    pub fn in_model(name: &str) -> Option<Dtype> {
        Dtype::named(&case_name(name)).filter(|dtype| dtype.model_name() == name)
    }

    pub fn model_name(self) -> String {
        match self {
            FLOAT => "float32".to_owned(),
            BF16 => "bfloat16".to_owned(),
            _ => self.name.to_ascii_lowercase(),
        }
    }

    pub fn c_name(self) -> String {
        format!("ACL_{}{}", if self == UNDEFINED { "DT_" } else { "" }, self.name)
    }

    fn of(class: Class, bits: usize) -> Option<Dtype> {
        DTYPES.iter().copied().find(|dtype| (dtype.class, dtype.bits) == (class, bits))
    }

    pub fn is_everyday(self) -> bool {
        match self.class {
            Class::Float => self.bits >= 16,
            Class::Complex => self.bits >= 64,
            _ => self.bits >= 8,
        }
    }

    pub fn is_integer(self) -> bool {
        self.class <= Class::Signed
    }

    /// Bytes per element; `None` if elements share bytes or have no size.
    pub fn size(self) -> Option<usize> {
        (self.bits >= 8).then_some(self.bits / 8)
    }

    /// The bytes of a storage of this shape.
    pub fn bytes_of(self, shape: &[i64]) -> Option<usize> {
        Some((crate::case::element_count(shape)? as usize).checked_mul(self.bits)?.div_ceil(8))
    }

    /// The type of the real and of the imaginary part. Any other type is its own one lane.
    pub fn lane(self) -> Dtype {
        if self.class == Class::Complex { Dtype::of(Class::Float, self.bits / 2).unwrap_or(self) } else { self }
    }

    /// The least and greatest value of an integer type.
    pub fn bounds(self) -> (i128, i128) {
        match self.class {
            Class::Bool => (0, 1),
            Class::Signed => (-(1 << (self.bits - 1)), (1 << (self.bits - 1)) - 1),
            _ => (0, (1 << self.bits.min(64)) - 1),
        }
    }

    /// The type in which the vendor combines two: `UNDEFINED` if there is none, `None` if that is not known here.
    pub fn promote(self, other: Dtype) -> Option<Dtype> {
        let (low, high) =
            if (self.class, self.bits) <= (other.class, other.bits) { (self, other) } else { (other, self) };
        let is_wide_unsigned = |dtype: Dtype| dtype.class == Class::Unsigned && dtype.bits > 8;
        match (low.class, high.class) {
            _ if low == high => Some(low),
            _ if !low.is_everyday() || !high.is_everyday() => None,
            (Class::Float | Class::Unsigned, Class::Complex) => Dtype::of(Class::Complex, high.bits.max(2 * low.bits)),
            _ if is_wide_unsigned(low) || is_wide_unsigned(high) => Some(UNDEFINED),
            (Class::Unsigned, Class::Signed) => Dtype::of(Class::Signed, high.bits.max(16)),
            (Class::Float, Class::Float) if low.bits == high.bits => Some(FLOAT),
            _ => Some(high),
        }
    }

    /// Whether the vendor lets a result of this type be stored in `target`; `None` if that is not known here.
    pub fn can_cast(self, target: Dtype) -> Option<bool> {
        let loses_its_kind = match (self.class, target.class) {
            (from, to) if from == to => false,
            (Class::Complex, _) | (_, Class::Bool) => true,
            (Class::Float, _) => target.is_integer(),
            _ => false,
        };
        (self == target || (self.is_everyday() && target.is_everyday())).then_some(!loses_its_kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_everyday_types_come_first() {
        let names: Vec<_> = DTYPES.iter().take_while(|dtype| dtype.is_everyday()).map(|dtype| dtype.name).collect();
        let order =
            "FLOAT FLOAT16 BF16 DOUBLE INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 UINT64 BOOL COMPLEX64 COMPLEX128";
        assert_eq!((names.join(" ").as_str(), names.len()), (order, EVERYDAY));
    }

    #[test]
    fn promotion_follows_the_vendors_table() {
        let table = "INT8 UINT8 INT16, INT32 UINT8 INT32, FLOAT16 BF16 FLOAT, INT64 FLOAT16 FLOAT16, BOOL UINT8 UINT8, \
                     DOUBLE COMPLEX64 COMPLEX128, UINT32 COMPLEX64 COMPLEX64, UINT64 COMPLEX64 COMPLEX128, \
                     INT64 COMPLEX64 COMPLEX64, UINT16 FLOAT UNDEFINED, BOOL UINT32 UNDEFINED, UINT16 UINT16 UINT16";
        for row in table.split(", ") {
            let dtypes: Vec<Dtype> = row.split(' ').map(|name| Dtype::named(name).unwrap()).collect();
            assert_eq!(dtypes[0].promote(dtypes[1]), Some(dtypes[2]), "{row}");
            assert_eq!(dtypes[1].promote(dtypes[0]), Some(dtypes[2]), "{row}");
        }
    }
}
