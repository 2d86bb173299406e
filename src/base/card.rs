//! All that an operator knows of the machine.

use std::cell::RefCell;
use std::ops::{BitOr, Deref};

use super::{Finding, Generation, PRODUCTS, Soc};

/// A set of products. Atlas A2 and A3 have the same cores and count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Products(u8);

pub const A2: Products = Products::of(Generation::AtlasA2);
pub const P950: Products = Products::of(Generation::RegisterBased);
pub const P310B: Products = Products::of(Generation::Edge);
pub const P310P: Products = Products::of(Generation::Inference);
pub const P910: Products = Products::of(Generation::Training);
pub const NEWER: Products = Products(A2.0 | P950.0);

impl Products {
    const fn of(generation: Generation) -> Products {
        Products(1 << generation as u8)
    }

    pub fn contains(self, generation: Generation) -> bool {
        self.0 & Products::of(generation).0 != 0
    }

    /// As `ACLSIM_SOC` spells them.
    pub fn names(self) -> Vec<&'static str> {
        PRODUCTS.iter().filter(|product| self.contains(product.generation)).map(|product| product.name).collect()
    }
}

impl BitOr for Products {
    type Output = Products;

    fn bitor(self, other: Products) -> Products {
        Products(self.0 | other.0)
    }
}

/// The simulated chip during one phase one, and the warnings to report if that succeeds.
pub struct Card {
    soc: Soc,
    warnings: RefCell<Vec<Finding>>,
}

impl Card {
    pub fn new(soc: Soc) -> Card {
        Card { soc, warnings: RefCell::default() }
    }

    pub fn is(&self, products: Products) -> bool {
        products.contains(self.generation())
    }

    pub fn warn(&self, finding: Finding) {
        self.warnings.borrow_mut().push(finding);
    }

    pub fn into_warnings(self) -> Vec<Finding> {
        self.warnings.into_inner()
    }
}

impl Deref for Card {
    type Target = Soc;

    fn deref(&self) -> &Soc {
        &self.soc
    }
}
