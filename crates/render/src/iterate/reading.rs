//! The five channels that are read from a sample's attracting cycle.

use cardioid_core::channel::Channel;

use super::field::Output;

#[derive(Clone, Copy)]
pub struct Reading {
    pub period: u64,
    pub multiplier: f64,
    /// In pixels.
    pub distance: f64,
    pub final_size: f64,
    pub least_size: f64,
}

impl Reading {
    #[inline]
    pub fn store(&self, output: &mut Output, place: usize) {
        output.set(Channel::Period, place, self.period as f32);
        output.set(Channel::Multiplier, place, self.multiplier as f32);
        output.set(Channel::InteriorDistance, place, (self.distance as f32).min(f32::MAX));
        output.set(Channel::FinalSize, place, self.final_size as f32);
        output.set(Channel::LeastSize, place, self.least_size as f32);
    }
}
