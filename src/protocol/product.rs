//! The simulated products, as data.

use std::ffi::CStr;

/// The chip generations that the vendor's operators tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// Atlas training series.
    Training,
    /// Atlas inference series.
    Inference,
    /// Atlas 200I/500 A2.
    Edge,
    /// Atlas A2 and A3.
    AtlasA2,
    /// The register-based cores of Ascend 950.
    RegisterBased,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Product {
    pub name: &'static str,
    pub generation: Generation,
    /// Each SoC with its memory in GiB. The first stands for the product.
    socs: &'static [(&'static CStr, u64)],
}

#[rustfmt::skip]
pub const PRODUCTS: &[Product] = &[
    Product { name: "Ascend910B", generation: Generation::AtlasA2, socs: &[
        (c"Ascend910B1", 64), (c"Ascend910B2", 64), (c"Ascend910B2C", 64), (c"Ascend910B3", 64), (c"Ascend910B4", 32),
        (c"Ascend910B4-1", 32),
    ] },
    Product { name: "Ascend910_93", generation: Generation::AtlasA2, socs: &[
        (c"Ascend910_9391", 64), (c"Ascend910_9392", 64), (c"Ascend910_9381", 64), (c"Ascend910_9382", 64),
        (c"Ascend910_9372", 64), (c"Ascend910_9362", 64), (c"Ascend910_9363", 32),
    ] },
    Product { name: "Ascend950", generation: Generation::RegisterBased, socs: &[
        (c"Ascend950PR_9599", 128), (c"Ascend950PR_9589", 128), (c"Ascend950PR_958b", 112), (c"Ascend950PR_9579", 128),
        (c"Ascend950PR_957b", 112), (c"Ascend950PR_957bx", 112), (c"Ascend950PR_957c", 84), (c"Ascend950PR_957d", 96),
        (c"Ascend950PR_950z", 24), (c"Ascend950DT_950x", 24), (c"Ascend950DT_950y", 16), (c"Ascend950DT_9571", 144),
        (c"Ascend950DT_9572", 96), (c"Ascend950DT_9573", 126), (c"Ascend950DT_9574", 84), (c"Ascend950DT_9575", 96),
        (c"Ascend950DT_9576", 64), (c"Ascend950DT_9577", 84), (c"Ascend950DT_9578", 56), (c"Ascend950DT_9581", 144),
        (c"Ascend950DT_9581x", 144), (c"Ascend950DT_9582", 96), (c"Ascend950DT_9582x", 96), (c"Ascend950DT_9583", 126),
        (c"Ascend950DT_9584", 84), (c"Ascend950DT_9585", 96), (c"Ascend950DT_9586", 64), (c"Ascend950DT_9587", 84),
        (c"Ascend950DT_9588", 56), (c"Ascend950DT_9591", 144), (c"Ascend950DT_9592", 96), (c"Ascend950DT_9595", 96),
        (c"Ascend950DT_9596", 64), (c"Ascend950DT_95A1", 144), (c"Ascend950DT_95A2", 96),
    ] },
    Product { name: "Ascend310B", generation: Generation::Edge, socs: &[
        (c"Ascend310B1", 32), (c"Ascend310B2", 32), (c"Ascend310B3", 32), (c"Ascend310B4", 32),
    ] },
    Product { name: "Ascend310P", generation: Generation::Inference, socs: &[
        (c"Ascend310P3", 22), (c"Ascend310P1", 22), (c"Ascend310P5", 22), (c"Ascend310P7", 22),
    ] },
    Product { name: "Ascend910", generation: Generation::Training, socs: &[
        (c"Ascend910A", 32), (c"Ascend910ProA", 32), (c"Ascend910ProB", 32), (c"Ascend910PremiumA", 32),
    ] },
];

/// One chip of a product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soc {
    pub name: &'static CStr,
    pub product: &'static Product,
    pub memory_bytes: u64,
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
        let (name, gibibytes) = product.socs[position];
        Soc { name, product, memory_bytes: gibibytes << 30 }
    }

    pub fn generation(&self) -> Generation {
        self.product.generation
    }

    pub fn has_bfloat16(&self) -> bool {
        matches!(self.generation(), Generation::AtlasA2 | Generation::RegisterBased)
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
