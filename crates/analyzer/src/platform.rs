//! The toolkit's vocabulary: SoCs, dtypes and the spelling of names.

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

/// Whether a folder or file name such as `arch35` or `add_tiling_arch22.cpp` is for this SoC; `None` if it names none.
pub fn name_matches_architecture(name: &str, soc: &str) -> Option<bool> {
    let number = name.match_indices("arch").find_map(|(at, _)| name.get(at + 4..at + 6)?.parse::<i64>().ok())?;
    // Older trees file architecture 2201 under `arch32`.
    Some(architecture(soc).is_some_and(|own| own / 100 == number || (own, number) == (2201, 32)))
}

/// `ge::DataType`, in the order of its codes, with each dtype's width in bytes (0 if it has no whole one).
#[rustfmt::skip]
const DTYPES: [(&str, i64); 43] = [
    ("FLOAT", 4), ("FLOAT16", 2), ("INT8", 1), ("INT32", 4), ("UINT8", 1), ("", 0), ("INT16", 2), ("UINT16", 2),
    ("UINT32", 4), ("INT64", 8), ("UINT64", 8), ("DOUBLE", 8), ("BOOL", 1), ("STRING", 0), ("DUAL_SUB_INT8", 1),
    ("DUAL_SUB_UINT8", 1), ("COMPLEX64", 8), ("COMPLEX128", 16), ("QINT8", 1), ("QINT16", 2), ("QINT32", 4),
    ("QUINT8", 1), ("QUINT16", 2), ("RESOURCE", 8), ("STRING_REF", 0), ("DUAL", 0), ("VARIANT", 8), ("BF16", 2),
    ("UNDEFINED", 0), ("INT4", 0), ("UINT1", 0), ("INT2", 0), ("UINT2", 0), ("COMPLEX32", 4), ("HIFLOAT8", 1),
    ("FLOAT8_E5M2", 1), ("FLOAT8_E4M3FN", 1), ("FLOAT8_E8M0", 1), ("FLOAT6_E3M2", 0), ("FLOAT6_E2M3", 0),
    ("FLOAT4_E2M1", 0), ("FLOAT4_E1M2", 0), ("HIFLOAT4", 0),
];

/// The code of an enumerator such as `DT_INT8`.
pub fn dtype_code(enumerator: &str) -> Option<i64> {
    let name = enumerator.strip_prefix("DT_")?;
    DTYPES.iter().position(|(known, _)| *known == name).map(|code| code as i64)
}

pub fn dtype_with_code(code: i64) -> Option<String> {
    let (name, _) = DTYPES.get(usize::try_from(code).ok()?)?;
    (!name.is_empty()).then(|| format!("DT_{name}"))
}

pub fn dtype_width(enumerator: &str) -> Option<i64> {
    Some(DTYPES[dtype_code(enumerator)? as usize].1).filter(|&width| width > 0)
}

/// Every dtype's enumerator.
pub fn all_dtypes() -> impl Iterator<Item = String> {
    (0..DTYPES.len() as i64).filter_map(dtype_with_code)
}

/// The model's spelling of an enumerator such as `DT_BF16`.
pub fn dtype_name(enumerator: &str) -> Option<String> {
    Some(match enumerator.strip_prefix("DT_")? {
        "FLOAT" => "float32".to_owned(),
        "BF16" => "bfloat16".to_owned(),
        other => other.to_ascii_lowercase(),
    })
}

/// A name without case and underscores, so that `gather_v2` matches `GatherV2`.
pub fn squash(name: &str) -> String {
    name.chars().filter(|&c| c != '_').map(|c| c.to_ascii_lowercase()).collect()
}
