//! Chooses between the CPU and a hardware adapter for native tiles.
//!
//! Now and then a tile that has been served is drawn again by the other back end, on a thread of its own. That thread
//! also opens the adapter and compiles for it, so no tile waits for either.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cardioid_core::channel::Channels;
use cardioid_core::formula::Formula;
use cardioid_core::location::Location;
use cardioid_core::task::Cancelled;
use cardioid_render::iterate::{Backend, Renderer};
use parking_lot::Mutex;

/// The time that tiles of one kind take before their first race, and between later ones.
const FIRST_RACE: Duration = Duration::from_millis(250);
const LATER_RACES: Duration = Duration::from_secs(1);
/// A challenger runs alone, while the tile that it is measured against may have shared its back end with another.
const MARGIN: u32 = 2;

/// Tiles for which one back end is the better: they have the same kernel, and a size within a factor of 4.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kind(Formula, Channels, u32);

impl Kind {
    pub fn of(location: &Location, samples: usize) -> Self {
        Self(location.formula.clone(), location.look.channels(), samples.max(1).ilog(4))
    }
}

struct Standing {
    is_on_gpu: bool,
    until_race: Duration,
}

struct Shared {
    cpu: Renderer,
    open: fn() -> Option<Renderer>,
    opened: OnceLock<Option<Renderer>>,
    standings: Mutex<HashMap<Kind, Standing>>,
}

pub struct Backends {
    shared: Arc<Shared>,
    race: Mutex<Option<JoinHandle<()>>>,
}

impl Default for Backends {
    fn default() -> Self {
        Self::new(|| Renderer::on_hardware().inspect_err(|cause| log::info!("tiles stay on the CPU: {cause}")).ok())
    }
}

impl Backends {
    fn new(open: fn() -> Option<Renderer>) -> Self {
        let cpu = Renderer::new(Backend::Cpu).expect("the CPU needs no opening");
        let shared = Shared { cpu, open, opened: OnceLock::new(), standings: Mutex::default() };
        Self { shared: shared.into(), race: Mutex::default() }
    }

    /// `draw` gives a tile and the time that it took. It may be called again after this has returned.
    pub fn draw<T>(
        &self,
        kind: Kind,
        draw: impl Fn(&Renderer) -> Result<(T, Duration), Cancelled> + Send + 'static,
    ) -> Result<(T, Duration), Cancelled> {
        let shared = &self.shared;
        let gpu = shared.gpu().filter(|_| shared.standings.lock().get(&kind).is_some_and(|kind| kind.is_on_gpu));
        let (tile, time) = draw(gpu.unwrap_or(&shared.cpu))?;
        let mut race = self.race.lock();
        if shared.is_race_due(kind.clone(), time) && race.as_ref().is_none_or(JoinHandle::is_finished) {
            let (shared, was_on_gpu) = (shared.clone(), gpu.is_some());
            let run = move || shared.race(kind, was_on_gpu, time, |renderer| Some(draw(renderer).ok()?.1));
            *race = thread::Builder::new().name("tile race".into()).spawn(run).ok();
        }
        Ok((tile, time))
    }

    fn finish_race(&self) {
        if let Some(race) = self.race.lock().take() {
            race.join().ok();
        }
    }
}

/// A driver may crash if the process ends while it is being loaded.
impl Drop for Backends {
    fn drop(&mut self) {
        self.finish_race();
    }
}

impl Shared {
    fn gpu(&self) -> Option<&Renderer> {
        self.opened.get()?.as_ref().filter(|renderer| renderer.is_on_gpu())
    }

    fn is_race_due(&self, kind: Kind, spent: Duration) -> bool {
        let mut standings = self.standings.lock();
        let standing = standings.entry(kind).or_insert(Standing { is_on_gpu: false, until_race: FIRST_RACE });
        standing.until_race = standing.until_race.saturating_sub(spent);
        standing.until_race.is_zero() && (self.opened.get().is_none() || self.gpu().is_some())
    }

    /// A race that is cancelled with its view stays due.
    fn race(&self, kind: Kind, was_on_gpu: bool, to_beat: Duration, time: impl Fn(&Renderer) -> Option<Duration>) {
        self.opened.get_or_init(self.open);
        let challenger = match was_on_gpu {
            true => time(&self.cpu),
            // The first run compiles and allocates.
            false => self.gpu().and_then(|gpu| time(gpu).and_then(|_| time(gpu))),
        };
        if let Some(challenger) = challenger {
            let is_on_gpu = was_on_gpu != (challenger * MARGIN < to_beat);
            self.standings.lock().insert(kind, Standing { is_on_gpu, until_race: LATER_RACES });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn any_adapter() -> Option<Renderer> {
        Some(Renderer::new(Backend::Gpu).unwrap())
    }

    /// Whether the GPU drew a tile that takes these milliseconds on the CPU and on the GPU.
    fn draw(backends: &Backends, samples: usize, milliseconds: [u64; 2]) -> bool {
        let draw = move |renderer: &Renderer| {
            Ok((renderer.is_on_gpu(), Duration::from_millis(milliseconds[usize::from(renderer.is_on_gpu())])))
        };
        backends.draw(Kind::of(&Location::default(), samples), draw).unwrap().0
    }

    fn draw_and_race<const N: usize>(backends: &Backends, samples: usize, milliseconds: [u64; 2]) -> [bool; N] {
        std::array::from_fn(|_| (draw(backends, samples, milliseconds), backends.finish_race()).0)
    }

    #[test]
    fn tiles_of_each_size_go_where_they_are_clearly_quicker() {
        let backends = Backends::new(any_adapter);
        assert_eq!(draw_and_race(&backends, 1 << 18, [100, 10]), [false; 2]);
        assert!(backends.shared.opened.get().is_none(), "so little work opens nothing");
        assert_eq!(draw_and_race(&backends, 1 << 18, [100, 10]), [false, true, true]);
        assert_eq!(draw_and_race(&backends, 1 << 10, [300, 200]), [false; 8]);
        assert_eq!(draw_and_race(&backends, 1 << 18, [100, 600]), [true, true, false, false]);
    }

    #[test]
    fn no_tile_waits_for_an_adapter_and_a_missing_one_is_sought_once() {
        static OPENING: Barrier = Barrier::new(2);
        let backends = Backends::new(|| {
            OPENING.wait();
            None
        });
        assert_eq!([(); 3].map(|()| draw(&backends, 1 << 18, [300, 1])), [false; 3]);
        OPENING.wait();
        backends.finish_race();
        assert!(!draw(&backends, 1 << 18, [2000, 1]));
        assert!(backends.race.lock().is_none());
    }

    #[test]
    fn a_cancelled_race_decides_nothing_and_is_run_again() {
        let (backends, kind) = (Backends::new(any_adapter), Kind::of(&Location::default(), 1 << 18));
        let cancelled = |renderer: &Renderer| if renderer.is_on_gpu() { Err(Cancelled) } else { Ok(((), FIRST_RACE)) };
        backends.draw(kind.clone(), cancelled).unwrap();
        backends.finish_race();
        assert_eq!(draw_and_race(&backends, 1 << 18, [10, 1]), [false, true]);
    }
}
