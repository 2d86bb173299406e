//! The toolkit's vocabulary: SoCs, dtypes and the spelling of names.

use std::sync::{Arc, LazyLock};

use aclsim_protocol::data_type::DataType;
use aclsim_protocol::format::Format;
use strum::VariantArray;

/// Each SoC with its architecture, and its place in the toolkit's `SocVersion`, which sources compare with `<`.
const SOCS: [(&str, Option<i64>, i64); 13] = [
    ("ascend910", Some(1001), 0),
    ("ascend910b", Some(2201), 1),
    ("ascend910_93", Some(2201), 2),
    ("ascend950", Some(3510), 3),
    ("ascend910_95", Some(3510), 3),
    ("ascend910e", None, 4),
    ("ascend310", None, 5),
    ("ascend310p", Some(2002), 6),
    ("ascend310b", Some(3002), 7),
    ("ascend610lite", None, 9),
    ("kirinx90", None, 10),
    ("kirin9030", None, 11),
    ("ascend350", Some(3510), 12),
];

/// The platform of an operator that runs on the AI CPU only.
pub const AICPU: &str = "aicpu";

pub fn architecture(soc: &str) -> Option<i64> {
    SOCS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(soc))?.1
}

pub fn architectures() -> Vec<i64> {
    SOCS.iter().filter_map(|soc| soc.1).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub fn soc_version(soc: &str) -> Option<i64> {
    SOCS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(soc)).map(|soc| soc.2)
}

/// The SoC as the platform's description spells it, such as `Ascend910B`.
pub fn short_name(soc: &str) -> Option<String> {
    soc.strip_prefix("ascend").map(|model| format!("Ascend{}", model.to_ascii_uppercase()))
}

/// The SoC that a chip such as `Ascend910B3` or `950PR` belongs to: the longest name that begins its own.
pub fn soc_of_chip(chip: &str) -> Option<&'static str> {
    let chip = chip.to_ascii_lowercase();
    let begins = |soc: &&str| {
        let rest = chip.strip_prefix(*soc).or_else(|| chip.strip_prefix(soc.strip_prefix("ascend")?));
        // `ascend9100` is no `ascend910`, and nor is a family such as `ascend910_55` that is not known here.
        rest.is_some_and(|rest| {
            !matches!(*soc, "ascend910" | "ascend310") || matches!(rest, "" | "a" | "proa" | "prob" | "premiuma")
        })
    };
    SOCS.iter().map(|soc| soc.0).filter(begins).max_by_key(|soc| soc.len())
}

/// Whether two names, each of a SoC or of a chip, stand for one SoC.
pub fn same_soc(a: &str, b: &str) -> bool {
    let version = |name: &str| soc_version(soc_of_chip(name)?);
    a.eq_ignore_ascii_case(b) || (version(a).is_some() && version(a) == version(b))
}

/// Whether a folder or file name such as `arch35` or `add_tiling_arch22.cpp` is for this SoC; `None` if it names none.
pub fn name_matches_architecture(name: &str, soc: &str) -> Option<bool> {
    let number = name.match_indices("arch").find_map(|(at, _)| name.get(at + 4..at + 6)?.parse::<i64>().ok())?;
    // Older trees file architecture 2201 under `arch32`.
    Some(architecture(soc).is_some_and(|own| own / 100 == number || (own, number) == (2201, 32)))
}

/// The members of `ge::DataType` that `aclDataType` lacks, with their codes and their widths in bytes.
#[rustfmt::skip]
const GRAPH_ONLY_DTYPES: [(&str, i64, i64); 15] = [
    ("DUAL_SUB_INT8", 14, 1), ("DUAL_SUB_UINT8", 15, 1), ("QINT8", 18, 1), ("QINT16", 19, 2), ("QINT32", 20, 4),
    ("QUINT8", 21, 1), ("QUINT16", 22, 2), ("RESOURCE", 23, 8), ("STRING_REF", 24, 0), ("DUAL", 25, 0),
    ("VARIANT", 26, 8), ("UNDEFINED", 28, 0), ("INT2", 31, 0), ("UINT2", 32, 0), ("HIFLOAT4", 42, 0),
];

struct GraphDtype {
    enumerator: String,
    code: i64,
    /// In bytes; 0 if it has no whole width.
    width: i64,
}

/// `ge::DataType` in the order of its codes. It shares them with `aclDataType`, apart from that of `UNDEFINED`.
static DTYPES: LazyLock<Vec<GraphDtype>> = LazyLock::new(|| {
    let shared = DataType::VARIANTS.iter().filter(|dtype| **dtype != DataType::ACL_DT_UNDEFINED).map(|&dtype| {
        let width = if dtype.is_packed() { 0 } else { dtype.size() as i64 };
        GraphDtype { enumerator: dtype.to_string().replace("ACL_", "DT_"), code: dtype as i64, width }
    });
    let own = GRAPH_ONLY_DTYPES.map(|(name, code, width)| GraphDtype { enumerator: format!("DT_{name}"), code, width });
    let mut all: Vec<GraphDtype> = shared.chain(own).collect();
    all.sort_by_key(|dtype| dtype.code);
    all
});

fn dtype_spelled(enumerator: &str) -> Option<&'static GraphDtype> {
    enumerator.starts_with("DT_").then(|| DTYPES.iter().find(|dtype| dtype.enumerator == enumerator))?
}

/// The code of an enumerator such as `DT_INT8`.
pub fn dtype_code(enumerator: &str) -> Option<i64> {
    Some(dtype_spelled(enumerator)?.code)
}

pub fn dtype_with_code(code: i64) -> Option<String> {
    Some(DTYPES.iter().find(|dtype| dtype.code == code)?.enumerator.clone())
}

pub fn dtype_width(enumerator: &str) -> Option<i64> {
    Some(dtype_spelled(enumerator)?.width).filter(|&width| width > 0)
}

/// Every dtype's enumerator.
pub fn all_dtypes() -> impl Iterator<Item = String> {
    DTYPES.iter().map(|dtype| dtype.enumerator.clone())
}

/// The model's spelling of an enumerator such as `DT_BF16`.
pub fn dtype_name(enumerator: &str) -> Option<String> {
    Some(match enumerator.strip_prefix("DT_")? {
        "FLOAT" => "float32".to_owned(),
        "BF16" => "bfloat16".to_owned(),
        other => other.to_ascii_lowercase(),
    })
}

/// The enumerators of the formats whose elements lie where the strides say.
pub fn plain_formats() -> Vec<Arc<str>> {
    let plain = Format::VARIANTS.iter().filter(|format| format.is_strided());
    plain.map(|format| format.to_string().trim_start_matches("ACL_").into()).collect()
}

/// The model's spelling of an enumerator such as `FORMAT_ND`.
pub fn format_name(enumerator: &str) -> String {
    enumerator.trim_start_matches("FORMAT_").to_owned()
}

/// A name without case and underscores, so that `gather_v2` matches `GatherV2`.
pub fn squash(name: &str) -> String {
    name.chars().filter(|&c| c != '_').map(|c| c.to_ascii_lowercase()).collect()
}

/// `mat_mul_v3` for `MatMulV3`, and `lamb_next_mv` for `LambNextMV`.
pub fn snake_case(op_type: &str) -> String {
    let (letters, mut name) = (op_type.as_bytes(), String::new());
    for (at, &letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| letters[at]).filter(|&before| before != b'_');
        let starts_word = letter.is_ascii_uppercase()
            && before.is_some_and(|before| {
                before.is_ascii_lowercase() || letters.get(at + 1).is_some_and(u8::is_ascii_lowercase)
            });
        name.extend(starts_word.then_some('_'));
        name.push(letter.to_ascii_lowercase().into());
    }
    name
}
