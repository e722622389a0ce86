//! Every job that a worker can be sent.

use cardioid_core::task::Task;

use crate::work::{Workshop, answer};
use crate::{drawing, export, gallery, inspect, look, sculpt, search, view};

/// Answers what [`Workers::send`](crate::shell::Workers::send) was given for a drawing desk. It is apart from
/// [`perform`] so that a browser's first download needs no other job's code.
pub fn draw(job: &[u8], workshop: &Workshop, task: &Task) -> Vec<u8> {
    let kinds = [
        answer::<drawing::Planning>,
        answer::<drawing::Joining>,
        answer::<drawing::Tile>,
        answer::<drawing::Reviewing>,
        answer::<drawing::Probing>,
    ];
    kinds.iter().find_map(|kind| kind(job, workshop, task)).expect("every job is listed")
}

/// The same for any other desk.
pub fn perform(job: &[u8], workshop: &Workshop, task: &Task) -> Vec<u8> {
    let kinds = [
        answer::<export::Estimating>,
        answer::<export::Order>,
        answer::<gallery::Thumbnail>,
        answer::<inspect::Following>,
        answer::<inspect::Measuring>,
        answer::<look::previews::Preview>,
        answer::<sculpt::Inset>,
        answer::<search::Seeking>,
        answer::<view::Choices>,
        answer::<view::Sketch>,
        answer::<view::Unskewing>,
    ];
    kinds.iter().find_map(|kind| kind(job, workshop, task)).expect("every job is listed")
}
