//! Seeded random calls of the operators that have a reference, held to the very bits that aclsim documents.

mod arithmetic;
mod draw;
mod reading;
mod writing;

use aclsim_checker::case::SUCCESS;
use aclsim_checker::check::Standard;
use aclsim_checker::check::call::{Argument, Call};
use aclsim_checker::check::verdict::Claim;
use fastrand::Rng;
use libtest_mimic::Trial;

use crate::runner::run_with_seed;
use crate::suite::{Case, Suite};
use draw::Draw;

const A2: &str = "Ascend910B";
const A3: &str = "Ascend910_93";
const REGISTER_BASED: &str = "Ascend950";
const BOTH: &[&str] = &[A2, REGISTER_BASED];
const SEEDS: u64 = 300;

struct Drawn {
    operator: &'static str,
    arguments: Vec<Argument>,
    /// Some of the types or views may be ones that the manual leaves out.
    may_warn: bool,
}

impl Drawn {
    fn clean(operator: &'static str, arguments: impl Into<Vec<Argument>>) -> Drawn {
        Drawn { operator, arguments: arguments.into(), may_warn: false }
    }

    fn may_warn(self, may_warn: bool) -> Drawn {
        Drawn { may_warn, ..self }
    }

    /// Drops the last argument, which is `out`.
    fn in_place_if(mut self, is_in_place: bool, operator: &'static str) -> Drawn {
        if is_in_place {
            self.operator = operator;
            self.arguments.pop();
        }
        self
    }
}

/// A name, the products in rotation, the number of seeds, and what draws a call.
type Property = (&'static str, &'static [&'static str], u64, fn(&mut Draw) -> Drawn);

const PROPERTIES: [Property; 14] = [
    ("gather_v3_with_any_axis_batch_and_mode", &[A2, A3, REGISTER_BASED, REGISTER_BASED], SEEDS, reading::gather_v3),
    ("gather_v2_index_select_and_embedding", BOTH, SEEDS, reading::slices),
    ("gather_picks_elements", BOTH, SEEDS, reading::gather),
    ("gather_nd_picks_by_coordinates", &[REGISTER_BASED], SEEDS, reading::gather_nd),
    ("take_numbers_elements_in_view_order", BOTH, SEEDS, reading::take),
    ("index_copy_keeps_the_last_of_duplicates", BOTH, SEEDS, writing::index_copy),
    ("index_add_scales_and_sums", BOTH, SEEDS, writing::index_add),
    ("every_form_of_scatter", BOTH, SEEDS, writing::scatter),
    ("embedding_backward_sums_the_rows_of_each_index", BOTH, SEEDS, writing::embedding_backward),
    ("add_and_mul_promote_and_broadcast", BOTH, SEEDS, arithmetic::of_tensors),
    ("scalars_act_on_every_element", BOTH, SEEDS, arithmetic::with_scalars),
    ("tensors_that_threads_share", &[A2], arithmetic::LARGE_CALLS, arithmetic::large),
    ("cast_between_every_pair_of_types", &[A2], arithmetic::PAIRS_OF_TYPES, arithmetic::cast),
    ("copy_broadcasts_and_converts", BOTH, SEEDS, arithmetic::copy),
];

pub fn trials(suite: &'static Suite) -> impl Iterator<Item = Trial> {
    PROPERTIES.into_iter().map(move |(name, products, seeds, draw)| {
        Trial::test(format!("properties::{name}"), move || {
            for (seed, &product) in (0..seeds).zip(products.iter().cycle()) {
                let Drawn { operator, arguments, may_warn } =
                    draw(&mut Draw { rng: Rng::with_seed(seed), seed, product });
                let (warns, ignores) = (Some(Vec::new()), may_warn.then_some("undocumented"));
                let claim = Claim { status: SUCCESS, warns, says: None, ignores, standard: Standard::Aclsim };
                let call = Call::new(suite.signatures[operator].clone(), arguments);
                let case =
                    Case::new(format!("{operator}, seed {seed} on {product}"), Some(product.to_owned()), call, claim);
                if !run_with_seed(&case, seed)? {
                    return Err(format!("{}: the reference gives no values", case.origin).into());
                }
            }
            Ok(())
        })
    })
}
