//! The app's behaviour, without a window.

mod app;
mod deepening;
mod drawing;
mod explorer;
mod exports;
mod formulas;
mod framing;
mod gallery;
mod inspecting;
mod julia;
mod looks;
mod named_looks;
mod opening;
mod pasting;
mod previews;
mod references;
mod restarts;
mod sculpting;
mod search;
mod sharing;
mod shell;
mod skew;
mod typed;
mod videos;
mod viewport;
mod walk;
