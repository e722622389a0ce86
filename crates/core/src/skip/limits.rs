//! Where a jump must end, for the sake of its samples' escape times and of their channels.

use crate::channel::{BEYOND_NORM, Carried, Channels};
use crate::number::{Wide, WideComplex};
use crate::orbit::Landing;

/// From this pixel size up, direct iteration in 46 bits is exact and jumps only save time.
pub(crate) const DIRECT_PIXEL_EXPONENT: i32 = -33;
/// No approximation moves a sample by more than this many pixels.
pub(super) const SLIP_PIXELS: f64 = 1.0 / 4096.0;
/// The Julia set of the largest constant reaches out to 12.4, and no offset carries a sample from 13 to the escape radius.
const LARGEST_LANDING_NORM: f64 = 13.0 * 13.0;
/// Offsets stay below a half, so that no sample escapes in the middle of a jump.
const LARGEST_SPREAD_EXPONENT: i32 = -1;
/// A smaller picture is planned as one of this radius, so that its chaotic samples are as fair as a large one's.
const LEAST_RADIUS_PIXELS: f64 = 1000.0;
/// A pass that may be a sample's nearest to 0 is skipped only while the offsets are this many bits smaller.
const NEAREST_PASS_BITS: i32 = 8;
/// No sample's offset is more than this many times the spread, which is that of a series' first term.
const MOST_SPREADS: f64 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The power of two that no jump's offsets pass.
    pub largest_spread_exponent: i32,
    /// The error allowed, as a share of the view's radius.
    pub tolerance: f64,
    wants_nearest_pass: bool,
    /// Where the steps beyond |z| = 2 are counted, the power of two from which floats resolve the view's offsets.
    resolved_spread_exponent: Option<i32>,
}

impl Limits {
    pub fn new(channels: Channels, radius_in_pixels: f64) -> Self {
        let carried = Carried::by(channels);
        let asked = carried.iter().filter_map(Carried::largest_offset_exponent);
        let resolved = DIRECT_PIXEL_EXPONENT + Wide::from(radius_in_pixels).exponent;
        Self {
            largest_spread_exponent: asked.fold(LARGEST_SPREAD_EXPONENT, i32::min),
            tolerance: SLIP_PIXELS / radius_in_pixels.max(LEAST_RADIUS_PIXELS),
            wants_nearest_pass: carried.contains(Carried::NearestPass),
            resolved_spread_exponent: carried.contains(Carried::StepsBeyond).then_some(resolved),
        }
    }

    /// Whether a jump may land at `reference` with offsets of about `spread`, so that no sample has escaped.
    pub fn allow_landing(self, reference: WideComplex, spread: WideComplex) -> bool {
        reference.to_complex().norm_sqr() <= LARGEST_LANDING_NORM && spread.exponent <= self.largest_spread_exponent
    }

    /// Whether some samples may be nearer 0 here than ever before, by an amount that the reference cannot tell.
    /// Before the jump, each has had a |z|² below `2^entry_exponent`.
    ///
    /// Every early landing costs bits, and those costs add up. So a pass that can be no record must not force one.
    #[inline]
    pub fn may_set_record(self, at: &Landing, spread: WideComplex, entry_exponent: i32) -> bool {
        self.wants_nearest_pass && spread.exponent + NEAREST_PASS_BITS >= at.point.exponent && {
            let record = at.history.least_norm().map_or(f64::INFINITY, Wide::log2).min(entry_exponent.into());
            let nearest_share = 1.0 - MOST_SPREADS * (spread / at.point).abs().to_f64();
            nearest_share <= 0.0 || 2.0 * (at.point.abs() * nearest_share).log2() <= record
        }
    }

    /// Whether some samples may first pass |z| = 2 here while others do not, and floats can tell which.
    pub fn straddles(self, at: &Landing, spread: WideComplex) -> bool {
        self.resolved_spread_exponent.is_some_and(|resolved| spread.exponent > resolved)
            && at.history.beyond_step == 0
            && (at.point.abs().to_f64() - BEYOND_NORM.sqrt()).abs() < MOST_SPREADS * spread.abs().to_f64()
    }
}
