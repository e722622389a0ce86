//! Finding minibrots, and saving a dive as a video.

pub mod search;
pub mod video;
