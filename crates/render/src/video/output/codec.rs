//! What ffmpeg is told for each kind of movie.

use crate::video::Encoding;

pub struct Codec {
    /// With its article, for messages.
    pub name: &'static str,
    /// Also ffmpeg's name for the container.
    pub extension: &'static str,
    pub encoder: &'static str,
    /// The shortest side that the encoder takes.
    pub least_side: u32,
    pixels: &'static str,
    options: &'static str,
    /// For copies: one that walks through every frame's data, without the cost of decoding it.
    pub walker: &'static str,
    /// For copies: Apple's players want a tag that a copy may lose.
    pub tag: &'static str,
    pub sound: &'static str,
}

const AAC: &str = "-c:a aac -b:a 256k";

// B-frames gain next to nothing on a zoom, and their delay would run time backwards after a piece of a frame or two.
const H264: Codec = Codec {
    name: "an MP4",
    extension: "mp4",
    encoder: "libx264",
    least_side: 2,
    pixels: "yuv420p",
    options: "-preset fast -crf 18 -bf 0",
    walker: "h264_mp4toannexb",
    tag: "avc1",
    sound: AAC,
};

const HEVC: Codec = Codec {
    name: "an HEVC movie",
    extension: "mp4",
    encoder: "libx265",
    least_side: 32,
    pixels: "yuv420p10le",
    options: "-preset fast -crf 16 -x265-params bframes=0:open-gop=0:log-level=error",
    walker: "hevc_mp4toannexb",
    tag: "hvc1",
    sound: AAC,
};

/// 422 HQ.
const PRORES: Codec = Codec {
    name: "a ProRes movie",
    extension: "mov",
    encoder: "prores_ks",
    least_side: 2,
    pixels: "yuv422p10le",
    options: "-profile:v 3 -vendor apl0",
    walker: "prores_metadata",
    tag: "apch",
    sound: "-c:a pcm_s24le",
};

impl Encoding {
    /// `None` for numbered frames.
    pub(in crate::video) fn codec(self) -> Option<&'static Codec> {
        match self {
            Self::Png8 | Self::Png16 => None,
            Self::H264 => Some(&H264),
            Self::Hevc => Some(&HEVC),
            Self::Prores => Some(&PRORES),
        }
    }

    /// Of its file, unless it is a folder of frames.
    pub fn extension(self) -> Option<&'static str> {
        self.codec().map(|codec| codec.extension)
    }
}

impl Codec {
    /// The colours are converted and labelled as HD video with the curve of sRGB. Older versions of ffmpeg take the
    /// labels from the options, and newer ones from the frames.
    pub fn encoding(&self) -> String {
        let Self { pixels, encoder, options, tag, .. } = self;
        format!(
            "-vf scale=out_color_matrix=bt709:out_range=tv,format={pixels},\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv -c:v {encoder} {options} \
             -tag:v {tag} -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
        )
    }
}
