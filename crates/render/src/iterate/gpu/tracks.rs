//! A bilinear plan as the records that `shaders/compute/bilinear.glsl` reads: each a complex number and three words.
//!
//! | record | number | words |
//! |---|---|---|
//! | the plan | the constant's radius | its exponent, the number of stages, the first track |
//! | the start | its radius | its exponent, the track or 0, the size of its stage |
//! | the patch's origin | | the steps at the start in two words, and their phase |
//! | its two axes, then its terms from the last | | in the first, the number of rows |
//! | a track | | its length, its first station, its first level |
//! | a station | its point | the exponent, the leaving norm, the first fold |
//! | a fold | | its exponent |
//! | a level, until one has no blocks | | its first block, the number of those |
//! | a block, in four | the columns of its slope, then of its map of `v` | each map's exponent, the largest size, the crossing |

use cardioid_core::bilinear::{Patch, Plan, SHORTEST_BLOCK, Start, Track};
use cardioid_core::number::{Complex64, Wide};

use super::kernel::count_words;
use super::plan::{Stage, Tables};
use crate::iterate::Scene;

impl Tables {
    pub fn of_tracks(scene: &Scene, plan: &Plan) -> Self {
        let mut tables = Self::new(scene, plan.placing.constant, plan.placing.constant_spread);
        tables.lookup.resize(3 * tables.numbers.len(), 0);
        let (whole, start) = (tables.add_wide(plan.constant_radius), tables.add_wide(Wide::ZERO));
        let none = Patch { steps: 0, origin: Complex64::ZERO, axes: [Complex64::ZERO; 2], rows: Vec::new() };
        let patch = if let Start::Patch(patch) = &plan.start { patch } else { &none };
        let steps = plan.first_offset().map_or(patch.steps, |first| first.steps);
        let [low, high] = count_words(steps);
        tables.add(patch.origin, [low, high, plan.phase(steps) as u32]);
        for number in patch.axes.iter().chain(patch.rows.iter().flatten().rev()) {
            tables.add(*number, [patch.rows.len() as u32, 0, 0]);
        }

        let own = if let Start::Beside { track, .. } = &plan.start { Some(track) } else { None };
        let tracks: Vec<_> = plan.tracks.iter().chain(own).map(|track| tables.add_track(track)).collect();
        let first_track = tables.numbers.len();
        tracks.into_iter().for_each(|words| _ = tables.add(Complex64::ZERO, words));
        tables.words(whole)[1..].copy_from_slice(&[plan.stages.count as u32, first_track as u32]);
        let words = plan.first_offset().map_or([0; 3], |first| {
            tables.numbers[start as usize] = first.radius.mantissa.into();
            let track = first_track + if own.is_some() { plan.tracks.len() } else { 0 };
            [first.radius.exponent as u32, track as u32, first.size as u32]
        });
        tables.words(start).copy_from_slice(&words);
        tables
    }

    /// Returns its place.
    fn add(&mut self, number: Complex64, words: [u32; 3]) -> u32 {
        self.numbers.push(number);
        self.lookup.extend(words);
        self.numbers.len() as u32 - 1
    }

    fn add_wide(&mut self, number: Wide) -> u32 {
        self.add(number.mantissa.into(), [number.exponent as u32, 0, 0])
    }

    fn words(&mut self, record: u32) -> &mut [u32] {
        &mut self.lookup[3 * record as usize..][..3]
    }

    /// Adds all but the track's own record, and returns the words of that.
    fn add_track(&mut self, track: &Track) -> [u32; 3] {
        let (stations, first_fold) = (&track.stations.list[..=track.length], self.numbers.len() as u32);
        for fold in &track.stations.folds[..stations[track.length].first_fold as usize] {
            self.add_wide(*fold);
        }
        let first_station = self.numbers.len() as u32;
        for station in stations {
            self.add(
                station.mantissa,
                [station.exponent as u32, station.leaving_norm.to_bits(), first_fold + station.first_fold],
            );
        }
        let mut levels = Vec::new();
        for (level, (blocks, crossings)) in track.blocks.levels.iter().zip(&track.blocks.crossings).enumerate() {
            levels.push([self.numbers.len() as u32, blocks.len() as u32, 0]);
            for (block, crossing) in blocks.iter().zip(self.stages.len() as u32..) {
                for map in [block.slope, block.by_constant] {
                    let words = [map.exponent as u32, block.largest_size as u32, crossing];
                    map.columns.into_iter().for_each(|column| _ = self.add(column, words));
                }
            }
            self.stages
                .extend(crossings.iter().map(|crossing| Stage::crossing(*crossing, (SHORTEST_BLOCK as u64) << level)));
        }
        let first_level = self.numbers.len() as u32;
        levels.into_iter().chain([[0; 3]]).for_each(|words| _ = self.add(Complex64::ZERO, words));
        [track.length as u32, first_station, first_level]
    }
}
