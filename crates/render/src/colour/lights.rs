//! The colours of a run of samples, with a plane for each primary so that loops over them fill the widest SIMD.
//!
//! Those loops are written with `for`. An iterator's `for_each` may not be inlined, and is then built without that SIMD.

use fearless_simd::{Level, dispatch};

use super::RUN;
use super::place::Place;
use super::srgb::{self, Depth, Light};

/// A light for each entry of a [`Place`].
pub type Table = [Light; Place::TABLE];

#[repr(align(64))]
pub struct Lights {
    /// Red, green and blue.
    pub planes: [[f32; RUN]; 3],
}

impl Default for Lights {
    fn default() -> Self {
        Self { planes: [[0.0; RUN]; 3] }
    }
}

impl Lights {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Light {
        Light([self.planes[0][index], self.planes[1][index], self.planes[2][index], 0.0])
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, Light([red, green, blue, _]): Light) {
        (self.planes[0][index], self.planes[1][index], self.planes[2][index]) = (red, green, blue);
    }

    /// Sets a light for each place, from between the two entries about it.
    #[inline(always)]
    pub fn look_up(&mut self, places: &[Place], table: &Table) {
        const LANES: usize = 64;
        let (mut entries, mut fractions, mut found) = ([0; LANES], [0.0; LANES], [Light::default(); LANES]);
        for (first, places) in (0..RUN).step_by(LANES).zip(places.chunks(LANES)) {
            for (index, place) in places.iter().enumerate() {
                (entries[index], fractions[index]) = (place.entry() as u16, place.fraction());
            }
            for index in 0..LANES {
                let (entry, along) = (usize::from(entries[index]), fractions[index]);
                found[index] = table[entry].zip(table[entry + 1], |before, after| before + (after - before) * along);
            }
            for (index, light) in found.iter().enumerate() {
                self.set(first + index, *light);
            }
        }
    }

    /// Sets as many pixels as there are.
    pub fn store(&self, depth: Depth, pixels: &mut [u8]) {
        dispatch!(Level::new(), _ => match depth {
            Depth::Eight => {
                let colours = &mut [0; RUN][..pixels.len() / 3];
                for (index, colour) in colours.iter_mut().enumerate() {
                    *colour = self.get(index).to_bytes();
                }
                srgb::pack(colours, u32::to_le_bytes, pixels);
            }
            Depth::Sixteen => {
                let pixels = pixels.as_chunks_mut().0.as_chunks_mut().0;
                for (pixel, index) in pixels.iter_mut().zip(0..RUN) {
                    *pixel = self.get(index).to_words();
                }
            }
        });
    }
}
