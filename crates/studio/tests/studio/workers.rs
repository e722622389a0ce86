//! With workers that share nothing but bytes and the cache, as in a browser, the studio gives the same answers.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::NamedLook;
use cardioid_core::task::Task;
use cardioid_library::orbits::OrbitCache;
use cardioid_render::export::Format;
use cardioid_render::iterate::Effort;
use cardioid_studio::drawing::{PlanId, SampleGrid, ShaderTier};
use cardioid_studio::error::Result;
use cardioid_studio::export::ExportRequest;
use cardioid_studio::jobs::{draw, perform};
use cardioid_studio::search::Way;
use cardioid_studio::shell::{Desk, Later, Storage, Workers};
use cardioid_studio::work::Workshop;
use parking_lot::Mutex;
use pollster::FutureExt;
use serde_json::{Value, json};

use crate::app::{App, wait_for};
use crate::shell::TestShell;

const SIZE: Size = Size { width: 120, height: 77 };
const COUNT: usize = 3;

pub struct Threads {
    cache: OrbitCache,
    desks: Mutex<HashMap<Desk, Arc<Mutex<Workshop>>>>,
    /// The jobs that have been done at the last of the drawing desks.
    helped: AtomicUsize,
}

impl Workers for Threads {
    fn count(&self) -> usize {
        COUNT
    }

    fn send(&self, desk: Desk, job: Vec<u8>, task: Task) -> Later<'_, Result<Vec<u8>>> {
        let workshop = || Arc::new(Workshop::new(self.cache.clone()).into());
        let workshop = self.desks.lock().entry(desk).or_insert_with(workshop).clone();
        let work = if matches!(desk, Desk::Drawing(_)) { draw } else { perform };
        let answer = work(&job, &workshop.lock(), &task);
        self.helped.fetch_add((desk == Desk::Drawing(COUNT - 1)).into(), Ordering::SeqCst);
        Box::pin(async { Ok(answer) })
    }
}

/// One app that has threads and one that has workers, both at a place.
fn both(formula: &str, look: &str, [re, im, span]: [&str; 3]) -> [App; 2] {
    let look = NamedLook::built_in().into_iter().find(|named| named.name == look).unwrap().look;
    let ([re, im, span], formula) = ([re, im, span].map(|text| text.parse().unwrap()), formula.parse().unwrap());
    let location = Location { formula, re, im, span, look, iterations: Some(2000), ..Location::default() };
    [false, true].map(|has_workers| {
        let mut shell = TestShell::new(false);
        let threads = Threads { cache: shell.orbits(), desks: Mutex::default(), helped: 0.into() };
        shell.workers = has_workers.then_some(threads);
        let app = App::start(shell.into(), SIZE);
        app.visit(location.clone());
        app
    })
}

const SPIRAL: [&str; 3] = ["-0.101096363845622161025785445738622", "0.956286510809141500771096057729977", "1e-25"];

#[test]
fn a_tile_in_bands_is_the_tile() {
    let names = NamedLook::built_in().into_iter().map(|named| named.name);
    for (look, formula) in names.take(6).zip(["mandelbrot", "burning-ship", "z^3 - z + c"].into_iter().cycle()) {
        let [whole, banded] = both(formula, &look, ["0.6", "0.7", "0.9"]).map(|app| {
            let location = app.view.shown().location;
            app.drawing.plan(PlanId(1), location, SIZE, None, Effort::Quick).block_on().unwrap();
            let grid = SampleGrid { first: [0.5, 1.5], step: 2.0, columns: 60, rows: 38 };
            let tile = || app.drawing.tile(PlanId(1), grid).block_on().unwrap();
            if let Some(workers) = &app.shell.workers {
                // One job to join, and then a band.
                wait_for(|| (!tile().is_empty() && workers.helped.load(Ordering::SeqCst) > 1).then_some(()));
            }
            tile().split_last_chunk::<4>().unwrap().0.to_vec()
        });
        assert!(whole.len() >= 4 * 60 * 38 && whole == banded, "{formula} in {look}");
    }
}

#[test]
fn every_other_job_has_the_same_answer() {
    let look = &NamedLook::built_in()[1];
    let answers = both("mandelbrot", &look.name, SPIRAL).map(|app| -> Result<Value> {
        async {
            let (location, point) = (app.view.shown().location, app.view.locate([20.0, 30.0]));
            let plan = app.drawing.plan(PlanId(1), location.clone(), SIZE, None, Effort::Quick).await?;
            let proposal = app.sculpting.propose(app.sculpting.point([70.0, 30.0])?).await?;
            let request = ExportRequest { size: SIZE, format: Format::Png16, samples: Some(1), dpi: None };
            let path = app.shell.will_pick("picture.png");
            app.exports.picture(request)?;
            wait_for(|| (app.exports.queue.count() == 0).then_some(()));
            Ok(json!({
                "shader": [plan.shader, app.drawing.tier_probe(ShaderTier::Typed, true).await?.shader],
                "orbit": app.drawing.reference_orbit(PlanId(1))?,
                "review": app.drawing.review(PlanId(1)).await?,
                "choices": app.view.formula_choices().await?,
                "julia": app.view.julia_preview(point.clone(), SIZE).await?,
                "place": app.view.place_preview(location, SIZE).await?,
                "look": app.previews.draw(app.previews.begin(), look.look.clone()).await?,
                "followed": app.inspector.orbit(point.clone()).await?,
                "measures": app.inspector.measure(point).await?,
                "inset": app.sculpting.picture(proposal.step.id).await?,
                "proposal": proposal,
                "thumbnail": app.thumbnails.get(&app.bookmarks.save(None)?.id, 1, false).await?,
                "estimate": app.exports.estimate(Some(request)).await?.map(|estimate| estimate.bytes),
                "export": std::fs::read(path)?,
                "stretch": app.view.undo_stretch().await?,
                "finding": app.search.run(app.search.begin(None)?, Way::Whole).await?,
                "destination": app.view.shown().location,
            }))
        }
        .block_on()
    });
    let [threads, workers] = answers.map(Result::unwrap);
    for (name, answer) in threads.as_object().unwrap() {
        assert!(!answer.is_null() && *answer == workers[name], "{name}");
    }
}
