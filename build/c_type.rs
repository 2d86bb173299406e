//! What the type of an operator's parameter is in C.

pub struct CType {
    /// Its name in `signatures.json`.
    pub kind: &'static str,
    /// `in`, `out` or `in_out`.
    pub usage: &'static str,
    pub is_optional: bool,
    /// `None` for a value, and otherwise whether what it points to is `const`.
    pub points_to_const: Option<bool>,
    c_name: &'static str,
    rust_name: &'static str,
}

/// The type in an operator's signature, its kind, and its names in C and in an export.
type Row = (&'static str, &'static str, &'static str, &'static str);

const TENSOR: Row = ("", "tensor", "aclTensor", "aclTensor");
const TENSOR_LIST: Row = ("", "tensor_list", "aclTensorList", "aclTensorList");

const POINTERS: [Row; 6] = [
    ("Scalar", "scalar", "aclScalar", "aclScalar"),
    ("Scalars", "scalar_list", "aclScalarList", "aclScalarList"),
    ("Ints", "int_array", "aclIntArray", "aclIntArray"),
    ("Floats", "float_array", "aclFloatArray", "aclFloatArray"),
    ("Bools", "bool_array", "aclBoolArray", "aclBoolArray"),
    ("Text", "string", "char", "c_char"),
];

const VALUES: [Row; 11] = [
    ("Int", "int64", "int64_t", "i64"),
    ("i64", "int64", "int64_t", "i64"),
    ("u64", "uint64", "uint64_t", "u64"),
    ("i32", "int32", "int32_t", "i32"),
    ("u32", "uint32", "uint32_t", "u32"),
    ("i8", "int8", "int8_t", "i8"),
    ("u8", "uint8", "uint8_t", "u8"),
    ("f64", "double", "double", "f64"),
    ("f32", "float", "float", "f32"),
    ("bool", "bool", "bool", "bool"),
    ("DataType", "data_type", "aclDataType", "aclDataType"),
];

impl CType {
    /// `names` are those of a nested type, from the outside in.
    pub fn of(names: &[String]) -> Option<CType> {
        let (core, wrappers) = names.split_last()?;
        let has = |wrapper: &str| wrappers.iter().any(|name| name == wrapper);
        let find = |rows: &[Row]| rows.iter().find(|row| row.0 == core).copied();
        let tensors = if has("List") { TENSOR_LIST } else { TENSOR };
        let ((_, kind, c_name, rust_name), usage, is_pointer) = match core.as_str() {
            "In" => (tensors, "in", true),
            "Out" => (tensors, "out", true),
            "InOut" => (tensors, "in_out", true),
            _ => find(&POINTERS).map(|row| (row, "in", true)).or(find(&VALUES).map(|row| (row, "in", false)))?,
        };
        let is_const = has("Const") || usage == "in" && !has("Mut");
        // An `Option` inside a list makes its members optional, not the list.
        let is_optional = wrappers.iter().take_while(|name| *name != "List").any(|name| name == "Option");
        Some(CType { kind, usage, is_optional, points_to_const: is_pointer.then_some(is_const), c_name, rust_name })
    }

    /// What a message asks for in the place of a null.
    pub fn wanted(&self) -> String {
        if self.kind == "string" { "a string".to_owned() } else { format!("a live {}", self.c_name) }
    }

    pub fn in_c(&self) -> String {
        match self.points_to_const {
            None => self.c_name.to_owned(),
            Some(is_const) => format!("{}{} *", if is_const { "const " } else { "" }, self.c_name),
        }
    }

    pub fn in_rust(&self) -> String {
        match self.points_to_const {
            None => self.rust_name.to_owned(),
            Some(is_const) => format!("*{} {}", if is_const { "const" } else { "mut" }, self.rust_name),
        }
    }
}
