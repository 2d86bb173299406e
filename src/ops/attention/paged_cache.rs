//! Writing new keys and values into the blocks of a cache.

use crate::base::{Footprint, InSlot, Kernel, OutSlot};
use crate::kernels::copy::{copy as copy_elements, dense};
use crate::ops::bad_index::check_indices;
use crate::ops::prelude::*;
use crate::validate::require;

/// Plans copying each token of `key` and `value` to place `slotMapping[token]` of the caches, counted through their
/// blocks. A negative place skips the token. The caches are `[blocks, tokens, heads, channels]`, or with the
/// `cacheModeOptional` PA_NZ `[blocks, strips, tokens, 32 bytes]`.
pub fn aclnnScatterPaKvCache(
    card: &Card,
    key: In,
    keyCacheRef: InOut,
    slotMapping: In,
    value: In,
    valueCacheRef: InOut,
    compressLensOptional: Option<In>,
    compressSeqOffsetOptional: Option<In>,
    seqLensOptional: Option<In>,
    cacheModeOptional: Option<Mut<Text>>,
    scatterModeOptional: Option<Mut<Text>>,
    stridesOptional: Option<Ints>,
    offsetsOptional: Option<Ints>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let integers = [ACL_INT8, ACL_UINT8, ACL_INT16, ACL_UINT16, ACL_INT32, ACL_UINT32];
    validate::dtype_in(&key, Dtypes::core_floats(card).and(&integers).and_if(card.is(P950), Dtypes::NARROW_FLOATS))?;
    validate::typed_like(&key, &[&keyCacheRef, &value, &valueCacheRef])?;
    validate::dtype_in(&slotMapping, Dtypes::INDEX)?;
    validate::if_given(&[&compressLensOptional, &compressSeqOffsetOptional, &seqLensOptional], |lengths| {
        validate::same_dtype(lengths, &slotMapping)
    })?;
    let differs =
        |array: Option<Ints>, neutral: i64| array.is_some_and(|array| array.iter().any(|&own| own != neutral));
    let has_mode = scatterModeOptional.is_some_and(|mode| !["", "None"].contains(&mode.as_str()));
    if key.rank() == 4 || has_mode || differs(stridesOptional, 1) || differs(offsetsOptional, 0) {
        return Err(validate::left_out("a compressed cache, a scatterModeOptional, and strides or offsets for it"));
    }
    let mode = cacheModeOptional.map_or(Ok(0), |mode| validate::word_among(&mode, &["Norm", "PA_NZ"]));
    let is_striped = mode.map_err(validate::in_tiling)? == 1;
    let tile = || {
        let [tokens, heads, _] = validate::lengths_of(&key)?;
        validate::same_off_axis(&value, &key, 2)?;
        validate::shape_is(&slotMapping, &[tokens])?;
        let dims = validate::lengths_of::<4>(&keyCacheRef)?;
        let (blocks, size) = (dims[0], dims[1 + usize::from(is_striped)]);
        for (new, cache) in [(&key, &keyCacheRef), (&value, &valueCacheRef)] {
            let (depth, strip) = (new.dims()[2], 32 / key.dtype().size());
            require(!is_striped || depth.is_multiple_of(strip), || {
                format!("the last axis of {} is {depth}; with PA_NZ it must be a multiple of {strip}", new.name)
            })?;
            let striped = [blocks, heads.saturating_mul(depth) / strip, size, strip];
            validate::shape_is(cache, &if is_striped { striped } else { [blocks, size, heads, depth] })?;
        }
        Ok(())
    };
    tile().map_err(validate::in_tiling)?;
    if slotMapping.is_empty() {
        return Ok(Plan::empty());
    }
    validate::written_in_place(card, &[&key, &value, &slotMapping, &keyCacheRef, &valueCacheRef]);
    // Both become `[item, token, head, strip, channel]`.
    let (mut operands, mut pairs) = (Operands::default(), Vec::new());
    let places = operands.reads(slotMapping);
    for (new, cache) in [(key, keyCacheRef), (value, valueCacheRef)].into_iter().filter(|(new, _)| !new.is_empty()) {
        let (cache, heads, depth) = (cache.split().1, new.dims()[1], new.dims()[2]);
        let strips = depth / cache.dims()[3];
        let new = new.unflattened(2, &[strips, depth / strips]).unsqueezed(0);
        let cache = if is_striped { cache.permuted(&[0, 2, 1, 3]) } else { cache }.unflattened(2, &[heads, strips]);
        pairs.push((operands.reads(new), operands.writes_some(cache)));
    }
    validate::planned(card, operands, Scatter { places, pairs })
}

struct Scatter {
    places: InSlot,
    pairs: Vec<(InSlot, OutSlot)>,
}

impl Scatter {
    /// Each token that is written, with its block and its place there. `dims` are those of a cache.
    fn targets(&self, launch: &Launch, dims: &[usize]) -> Result<Vec<[usize; 3]>> {
        let places = dense::<i64>(&launch[self.places], launch.tuning)?;
        check_indices("slotMapping", &places, dims[0] * dims[1], |place| place < 0)?;
        let written = places.iter().enumerate().filter(|&(_, &place)| place >= 0);
        Ok(written.map(|(token, &place)| [token, place as usize / dims[1], place as usize % dims[1]]).collect())
    }
}

impl Kernel for Scatter {
    fn run(&self, launch: &Launch) -> Result<Done> {
        for (new, cache) in self.pairs.iter().map(|&(new, cache)| (&launch[new], &launch[cache])) {
            for [token, block, place] in self.targets(launch, cache.dims())? {
                let target = cache.narrowed(0, block..block + 1).narrowed(1, place..place + 1);
                copy_elements(&new.narrowed(1, token..token + 1), &target, launch.tuning)?;
            }
        }
        Ok(Done::default())
    }

    fn visit_touched(&self, launch: &Launch, position: usize, visit: &mut dyn FnMut(Footprint)) {
        let cache = launch.operands[position].view();
        let (dims, strides, size) = (cache.dims(), cache.strides(), cache.dtype().size());
        for [_, block, place] in self.targets(launch, dims).unwrap_or_default() {
            let axes = (2..5).filter(|&axis| dims[axis] > 1).map(|axis| (dims[axis], strides[axis] * size));
            visit(Footprint::strided((block * strides[0] + place * strides[1]) * size, size, axes));
        }
    }
}
