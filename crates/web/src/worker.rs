//! A worker's side: it does one job at a time, and can receive nothing meanwhile.

use std::cell::{Cell, RefCell};

use cardioid_core::task::Task;
use cardioid_library::orbits::OrbitCache;
use cardioid_studio::jobs;
use cardioid_studio::work::Workshop;
use js_sys::{Date, Function};
use wasm_bindgen::prelude::*;

use crate::volume::{self, Volume};

/// A tile is done before this, and so never pays for asking.
const FIRST_MILLISECONDS: f64 = 80.0;
/// A job asks again after a tenth of the time that it has run, within these.
const LATER_MILLISECONDS: [f64; 2] = [25.0, 200.0];
/// Reading the clock leaves WebAssembly, so it is skipped this often when it has not moved since the last reading.
const SKIPPED_READINGS: u8 = 15;

struct Current {
    task: Task,
    started: f64,
    is_wanted: Function,
}

thread_local! {
    static CURRENT: RefCell<Option<Current>> = RefCell::default();
    static DUE: Cell<f64> = const { Cell::new(0.0) };
    static LAST_READING: Cell<f64> = const { Cell::new(0.0) };
    static SKIPS: Cell<u8> = const { Cell::new(0) };
}

fn watch() {
    if SKIPS.replace(SKIPS.get().saturating_sub(1)) > 0 {
        return;
    }
    let now = Date::now();
    if LAST_READING.replace(now) == now {
        SKIPS.set(SKIPPED_READINGS);
    }
    if now < DUE.get() {
        return;
    }
    CURRENT.with_borrow(|current| {
        let Some(Current { task, started, is_wanted }) = current else { return };
        let (progress, [least, most]) = (task.progress(), LATER_MILLISECONDS);
        let report = serde_json::to_string(&(progress.phase, progress.share)).expect("it is plain data");
        if is_wanted.call1(&JsValue::UNDEFINED, &report.into()).is_ok_and(|answer| answer.is_falsy()) {
            task.cancel();
            DUE.set(f64::INFINITY);
        } else {
            DUE.set(now + ((now - started) / 10.0).clamp(least, most));
        }
    });
}

#[wasm_bindgen]
pub struct Hand(Workshop);

#[wasm_bindgen]
impl Hand {
    #[wasm_bindgen(constructor)]
    pub fn new(volume: Volume) -> Self {
        crate::logging::setup();
        volume::mount(volume);
        Self(Workshop::new(OrbitCache::new(Some(volume::cache()))))
    }

    /// A long job calls `is_wanted` now and then, with its progress.
    pub fn perform(&self, job: &[u8], is_wanted: Function) -> Vec<u8> {
        let (task, started) = (Task::watched(watch), Date::now());
        DUE.set(started + FIRST_MILLISECONDS);
        CURRENT.set(Some(Current { task: task.clone(), started, is_wanted }));
        (if cfg!(feature = "extras") { jobs::perform } else { jobs::draw })(job, &self.0, &task)
    }
}
