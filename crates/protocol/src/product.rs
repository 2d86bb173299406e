//! The simulated products, as data.

use std::ffi::CStr;

use super::generation::{Family, Generation};

#[derive(Debug, PartialEq, Eq)]
pub struct Product {
    pub name: &'static str,
    pub generation: Generation,
    /// Each SoC with its GiB of memory, its cube, vector and AI CPU cores, and its MiB of L2 cache. The first stands for
    /// the product.
    socs: &'static [(&'static CStr, [u32; 5])],
}

#[rustfmt::skip]
pub const PRODUCTS: &[Product] = &[
    Product { name: "Ascend910B", generation: Generation::AtlasA2, socs: &[
        (c"Ascend910B1", [64, 24, 48, 6, 192]),
        (c"Ascend910B2", [64, 24, 48, 6, 192]),
        (c"Ascend910B2C", [64, 24, 48, 6, 192]),
        (c"Ascend910B3", [64, 20, 40, 6, 192]),
        (c"Ascend910B4", [32, 20, 40, 6, 96]),
        (c"Ascend910B4-1", [32, 20, 40, 6, 168]),
    ] },
    Product { name: "Ascend910_93", generation: Generation::AtlasA2, socs: &[
        (c"Ascend910_9391", [64, 24, 48, 6, 192]),
        (c"Ascend910_9392", [64, 24, 48, 6, 192]),
        (c"Ascend910_9381", [64, 24, 48, 6, 192]),
        (c"Ascend910_9382", [64, 24, 48, 6, 192]),
        (c"Ascend910_9372", [64, 20, 40, 6, 192]),
        (c"Ascend910_9362", [64, 20, 40, 6, 168]),
        (c"Ascend910_9363", [32, 20, 40, 6, 168]),
    ] },
    Product { name: "Ascend950", generation: Generation::RegisterBased, socs: &[
        (c"Ascend950PR_9599", [128, 36, 72, 6, 128]),
        (c"Ascend950PR_9589", [128, 32, 64, 6, 128]),
        (c"Ascend950PR_958b", [112, 32, 64, 7, 112]),
        (c"Ascend950PR_9579", [128, 28, 56, 7, 128]),
        (c"Ascend950PR_957b", [112, 28, 56, 5, 112]),
        (c"Ascend950PR_957bx", [112, 28, 56, 5, 112]),
        (c"Ascend950PR_957c", [84, 28, 56, 5, 112]),
        (c"Ascend950PR_957d", [96, 28, 56, 5, 96]),
        (c"Ascend950PR_950z", [24, 4, 8, 5, 16]),
        (c"Ascend950DT_950x", [24, 8, 16, 5, 32]),
        (c"Ascend950DT_950y", [16, 8, 16, 5, 32]),
        (c"Ascend950DT_9571", [144, 28, 56, 7, 128]),
        (c"Ascend950DT_9572", [96, 28, 56, 7, 128]),
        (c"Ascend950DT_9573", [126, 28, 56, 5, 112]),
        (c"Ascend950DT_9574", [84, 28, 56, 5, 112]),
        (c"Ascend950DT_9575", [96, 28, 56, 7, 128]),
        (c"Ascend950DT_9576", [64, 28, 56, 7, 128]),
        (c"Ascend950DT_9577", [84, 28, 56, 5, 112]),
        (c"Ascend950DT_9578", [56, 28, 56, 5, 112]),
        (c"Ascend950DT_9581", [144, 32, 64, 6, 128]),
        (c"Ascend950DT_9581x", [144, 32, 64, 6, 128]),
        (c"Ascend950DT_9582", [96, 32, 64, 6, 128]),
        (c"Ascend950DT_9582x", [96, 32, 64, 6, 128]),
        (c"Ascend950DT_9583", [126, 32, 64, 7, 112]),
        (c"Ascend950DT_9584", [84, 32, 64, 7, 112]),
        (c"Ascend950DT_9585", [96, 32, 64, 6, 128]),
        (c"Ascend950DT_9586", [64, 32, 64, 6, 128]),
        (c"Ascend950DT_9587", [84, 32, 64, 7, 112]),
        (c"Ascend950DT_9588", [56, 32, 64, 7, 112]),
        (c"Ascend950DT_9591", [144, 36, 72, 6, 128]),
        (c"Ascend950DT_9592", [96, 36, 72, 6, 128]),
        (c"Ascend950DT_9595", [96, 36, 72, 6, 128]),
        (c"Ascend950DT_9596", [64, 36, 72, 6, 128]),
        (c"Ascend950DT_95A1", [144, 36, 72, 6, 128]),
        (c"Ascend950DT_95A2", [96, 36, 72, 6, 128]),
    ] },
    Product { name: "Ascend310B", generation: Generation::Edge, socs: &[
        (c"Ascend310B1", [32, 1, 1, 4, 4]),
        (c"Ascend310B2", [32, 1, 1, 4, 4]),
        (c"Ascend310B3", [32, 1, 1, 4, 4]),
        (c"Ascend310B4", [32, 1, 1, 4, 4]),
    ] },
    Product { name: "Ascend310P", generation: Generation::Inference, socs: &[
        (c"Ascend310P3", [22, 8, 7, 7, 16]),
        (c"Ascend310P1", [22, 10, 8, 8, 16]),
        (c"Ascend310P5", [22, 8, 7, 8, 16]),
        (c"Ascend310P7", [22, 8, 7, 8, 16]),
    ] },
    Product { name: "Ascend910", generation: Generation::Training, socs: &[
        (c"Ascend910A", [32, 32, 0, 4, 32]),
        (c"Ascend910ProA", [32, 32, 0, 4, 32]),
        (c"Ascend910ProB", [32, 30, 0, 4, 32]),
        (c"Ascend910PremiumA", [32, 32, 0, 4, 32]),
    ] },
];

impl Product {
    /// Whether a copy between two devices needs `aclrtDeviceEnablePeerAccess`. The manual exempts Atlas A3.
    pub fn needs_peer_access(&self) -> bool {
        self.name != "Ascend910_93"
    }
}

/// One chip of a product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soc {
    pub name: &'static CStr,
    pub product: &'static Product,
    pub memory_bytes: u64,
    pub cube_cores: u32,
    pub vector_cores: u32,
    pub cpu_cores: u32,
    pub cache_bytes: u64,
}

impl Soc {
    /// Finds a product or one of its SoCs by name, in any letter case.
    pub fn named(name: &str) -> Result<Soc, String> {
        let found = PRODUCTS.iter().find_map(|product| {
            let is_product = product.name.eq_ignore_ascii_case(name);
            let matches = |soc: &CStr| is_product || soc.to_bytes().eq_ignore_ascii_case(name.as_bytes());
            product.socs.iter().position(|(soc, _)| matches(soc)).map(|position| Soc::of(product, position))
        });
        found.ok_or_else(|| {
            let products: Vec<_> = PRODUCTS.iter().map(|product| product.name).collect();
            format!("one of {}, or the name of one of their SoCs, such as Ascend910B4", products.join(", "))
        })
    }

    fn of(product: &'static Product, position: usize) -> Soc {
        let (name, [memory, cube_cores, vector_cores, cpu_cores, cache]) = product.socs[position];
        let (memory_bytes, cache_bytes) = (u64::from(memory) << 30, u64::from(cache) << 20);
        Soc { name, product, memory_bytes, cube_cores, vector_cores, cpu_cores, cache_bytes }
    }

    pub fn generation(&self) -> Generation {
        self.product.generation
    }

    pub fn family(&self) -> Family {
        self.generation().family()
    }

    pub fn has_bfloat16(&self) -> bool {
        self.family().has_full_floats
    }

    /// Whether operators run the kernels for register-based cores, which take more types and shapes.
    pub fn has_register_cores(&self) -> bool {
        self.generation() == Generation::RegisterBased
    }
}

impl Default for Soc {
    fn default() -> Soc {
        Soc::of(&PRODUCTS[0], 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_and_socs_are_found_in_any_case() {
        assert_eq!(Soc::named("ASCEND950").unwrap().name, c"Ascend950PR_9599");
        assert_eq!(Soc::named("ascend910b4").unwrap().memory_bytes, 32 << 30);
        assert_eq!(Soc::named("Ascend910").unwrap().generation(), Generation::Training);
        assert_eq!(Soc::default().product.name, "Ascend910B");
        assert!(Soc::named("Ascend911").unwrap_err().contains("Ascend910_93"));
    }
}
