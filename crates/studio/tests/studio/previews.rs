//! Previews of looks, and the layers that the panel starts from.

use std::collections::HashSet;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::{Layer, Look, MOST_LAYERS, NamedLook, Source};
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_render::export::{Picture, Sampling};
use cardioid_render::iterate::{Backend, Renderer};
use cardioid_studio::error::ErrorCode;
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::look::previews::PREVIEW_SIZE;
use cardioid_studio::look::starters::{Starter, next_layer, starters};
use pollster::FutureExt;

use crate::app::{App, place};

/// In levels of 255.
fn mean_difference(one: impl IntoIterator<Item = u8>, other: &[u8]) -> f64 {
    one.into_iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>() / other.len() as f64
}

#[test]
fn a_preview_is_the_exported_picture_of_the_view_in_that_look() {
    // Its orbit passes nearest 0 just once. That of i ties with itself, which leaves atom domains to rounding.
    let branch = "-1.81862013422433011212565557360703074018645142745858740998";
    for location in [place("-0.6", "0", "3.2"), place(branch, "0", "1e-50")] {
        let app = App::at(Location { iterations: Some(2000), ..location });
        let size = Size { width: 2 * PREVIEW_SIZE.width, height: 2 * PREVIEW_SIZE.height };
        app.apply(ViewChange::Resize(size));
        let (sheet, renderer, task) = (app.previews.begin(), Renderer::new(Backend::Cpu).unwrap(), Task::default());
        for NamedLook { name, look } in NamedLook::built_in() {
            let preview = app.previews.draw(sheet, look.clone()).block_on().unwrap();
            let (location, references) = (Location { look, ..app.view.shown().location }, &mut References::default());
            let picture = Picture::prepare(&renderer, &location, size, Sampling::Uniform(1), references, &task);
            let whole = picture.unwrap().pixels(&task).unwrap();
            // A pixel is a mean of four, and so lies between the least and the greatest of them.
            let is_outside = |(index, level): &(usize, &u8)| {
                let (row, column) = (index / 4 / PREVIEW_SIZE.width as usize, index / 4 % PREVIEW_SIZE.width as usize);
                let at =
                    |down, right| whole[3 * ((2 * row + down) * size.width as usize + 2 * column + right) + index % 4];
                let four = || [at(0, 0), at(0, 1), at(1, 0), at(1, 1)].into_iter();
                index % 4 < 3
                    && (four().all(|one| one.saturating_add(3) < **level)
                        || four().all(|one| one.saturating_sub(3) > **level))
            };
            let outside = preview.iter().enumerate().filter(is_outside).count();
            assert!(outside * 100 < preview.len(), "{name} at {}: {outside} levels differ", location.span);
        }
    }
}

#[test]
fn a_sheet_keeps_its_view_until_it_is_replaced_or_cancelled() {
    let app = App::new();
    let draw = |sheet| app.previews.draw(sheet, Look::classic()).block_on();
    let first = app.previews.begin();
    let home = draw(first).unwrap();
    app.zoom(4.0);
    assert_eq!(draw(first).unwrap(), home);
    let second = app.previews.begin();
    assert_eq!(draw(first).unwrap_err().code, ErrorCode::Cancelled);
    assert!(mean_difference(draw(second).unwrap(), &home) > 5.0);
    assert_eq!(
        app.previews.draw(second, Look { density: 0.0, ..Look::plain() }).block_on().unwrap_err().code,
        ErrorCode::Invalid
    );
    app.previews.cancel();
    assert_eq!(draw(second).unwrap_err().code, ErrorCode::Cancelled);
}

#[test]
fn cancelling_ends_a_preview_that_would_take_hours() {
    let app = App::at(Location { iterations: Some(1_000_000_000), ..place("-0.75", "1e-9", "1e-9000") });
    let sheet = app.previews.begin();
    std::thread::scope(|scope| {
        let drawing = scope.spawn(|| app.previews.draw(sheet, Look::default()).block_on());
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert!(!drawing.is_finished());
        app.previews.cancel();
        assert_eq!(drawing.join().unwrap().unwrap_err().code, ErrorCode::Cancelled);
    });
}

#[test]
fn the_first_settings_of_every_source_show_it_and_its_mask_hides_some_of_it() {
    let app = App::at(place("-0.6", "0", "3.2"));
    let sheet = app.previews.begin();
    let draw = |layers| app.previews.draw(sheet, Look { layers, ..Look::plain() }).block_on().unwrap();
    let (bare, mut seen) = (draw(Vec::new()), HashSet::new());
    for Starter { layer, mask, .. } in starters() {
        let (source, shown) = (layer.source, draw(vec![layer.clone()]));
        assert!(mean_difference(shown.clone(), &bare) > 1.0, "{source:?} does not show");
        assert_ne!(draw(vec![Layer { mask: Some(mask), ..layer }]), shown, "{source:?} masks nothing");
        assert!(seen.insert(shown), "{source:?} looks like another");
    }
}

#[test]
fn a_layer_can_be_added_to_any_look_until_it_is_full() {
    for NamedLook { name, mut look } in NamedLook::built_in() {
        while look.layers.len() < MOST_LAYERS {
            let layer = next_layer(&look).unwrap();
            assert!(layer.source == Source::EscapeTime || look.layers.iter().all(|old| old.source != layer.source));
            look.layers.push(layer);
            assert_eq!(look.validate(), Ok(()), "{name}");
        }
        assert!(next_layer(&look).unwrap_err().message.contains("at most 6 layers"));
    }
}
