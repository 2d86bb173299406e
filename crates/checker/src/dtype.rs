//! Element types and formats: their names in cases, in models and in C.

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

const fn dtype(name: &'static str, code: i32, class: Class, bits: usize) -> Dtype {
    Dtype { name, code, class, bits }
}

pub const FLOAT: Dtype = dtype("FLOAT", 0, Class::Float, 32);
pub const FLOAT16: Dtype = dtype("FLOAT16", 1, Class::Float, 16);
pub const BF16: Dtype = dtype("BF16", 27, Class::Float, 16);
pub const DOUBLE: Dtype = dtype("DOUBLE", 11, Class::Float, 64);
pub const UNDEFINED: Dtype = dtype("UNDEFINED", -1, Class::Other, 0);

/// The first [`EVERYDAY`] of them have arithmetic of their own.
pub const DTYPES: [Dtype; 28] = [
    FLOAT,
    FLOAT16,
    BF16,
    DOUBLE,
    dtype("INT8", 2, Class::Signed, 8),
    dtype("INT16", 6, Class::Signed, 16),
    dtype("INT32", 3, Class::Signed, 32),
    dtype("INT64", 9, Class::Signed, 64),
    dtype("UINT8", 4, Class::Unsigned, 8),
    dtype("UINT16", 7, Class::Unsigned, 16),
    dtype("UINT32", 8, Class::Unsigned, 32),
    dtype("UINT64", 10, Class::Unsigned, 64),
    dtype("BOOL", 12, Class::Bool, 8),
    dtype("COMPLEX64", 16, Class::Complex, 64),
    dtype("COMPLEX128", 17, Class::Complex, 128),
    dtype("COMPLEX32", 33, Class::Complex, 32),
    dtype("HIFLOAT8", 34, Class::Float, 8),
    dtype("FLOAT8_E5M2", 35, Class::Float, 8),
    dtype("FLOAT8_E4M3FN", 36, Class::Float, 8),
    dtype("FLOAT8_E8M0", 37, Class::Float, 8),
    dtype("FLOAT6_E3M2", 38, Class::Float, 6),
    dtype("FLOAT6_E2M3", 39, Class::Float, 6),
    dtype("FLOAT4_E2M1", 40, Class::Float, 4),
    dtype("FLOAT4_E1M2", 41, Class::Float, 4),
    dtype("INT4", 29, Class::Signed, 4),
    dtype("UINT1", 30, Class::Unsigned, 1),
    dtype("STRING", 13, Class::Other, 0),
    UNDEFINED,
];
pub const EVERYDAY: usize = 15;

pub const FORMATS: [(&str, i32); 20] = [
    ("ND", 2),
    ("NCHW", 0),
    ("NHWC", 1),
    ("HWCN", 16),
    ("NDHWC", 27),
    ("NCDHW", 30),
    ("NC", 35),
    ("NCL", 47),
    ("NC1HWC0", 3),
    ("FRACTAL_Z", 4),
    ("NC1HWC0_C04", 12),
    ("FRACTAL_NZ", 29),
    ("NDC1HWC0", 32),
    ("FRACTAL_Z_3D", 33),
    ("FRACTAL_NZ_C0_16", 50),
    ("FRACTAL_NZ_C0_32", 51),
    ("FRACTAL_NZ_C0_2", 52),
    ("FRACTAL_NZ_C0_4", 53),
    ("FRACTAL_NZ_C0_8", 54),
    ("UNDEFINED", -1),
];
/// The first formats, whose elements lie where the strides say. The others are tiled.
pub const STRIDED_FORMATS: usize = 8;

/// The name in a case of a dtype that a model names.
pub fn case_name(model_name: &str) -> String {
    match model_name {
        "float32" => FLOAT.name.to_owned(),
        "bfloat16" => BF16.name.to_owned(),
        other => other.to_ascii_uppercase(),
    }
}

impl Dtype {
    pub fn named(name: &str) -> Option<Dtype> {
        DTYPES.into_iter().find(|dtype| dtype.name == name)
    }

    pub fn with_code(code: i64) -> Option<Dtype> {
        DTYPES.into_iter().find(|dtype| i64::from(dtype.code) == code)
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
        DTYPES.into_iter().find(|dtype| (dtype.class, dtype.bits) == (class, bits))
    }

    pub fn is_everyday(self) -> bool {
        DTYPES[..EVERYDAY].contains(&self)
    }

    pub fn is_integer(self) -> bool {
        self.class <= Class::Signed
    }

    /// Bytes per element; `None` if elements share bytes or have no size.
    pub fn size(self) -> Option<usize> {
        (self.bits >= 8).then_some(self.bits / 8)
    }

    /// The type of the real and of the imaginary part. Any other type is its own one lane.
    pub fn lane(self) -> Dtype {
        Dtype::of(Class::Float, self.bits / 2).filter(|_| self.class == Class::Complex).unwrap_or(self)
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
