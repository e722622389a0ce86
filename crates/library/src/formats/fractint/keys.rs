//! The keys of a `.par`, by what they do to the picture.

/// Settings that change the picture and are left out: each with what it does, and the values at which it does nothing.
pub const LOOKS: [(&str, &str, &str); 14] = [
    ("biomorph", "biomorphs", "-1"),
    ("ranges", "ranges of iterations", ""),
    ("finattract", "finite attractors", "0 n no"),
    ("fillcolor", "a fill colour", "normal"),
    ("initorbit", "a starting value", ""),
    ("bailoutest", "an escape test", "mod"),
    ("symmetry", "forced symmetry", "none"),
    ("truecolor", "true colour", "0 n no"),
    ("truemode", "true colour", "0 def default"),
    ("stereo", "a stereo picture", "0"),
    ("rds", "a stereogram", "0 n no"),
    ("sphere", "a projection on a sphere", "0 n no"),
    ("passes", "orbits in place of pixels", "1 2 3 b d g g1 g2 g3 g4 g5 g6 p s t"),
    ("periodicity", "a colour for periodic points", ""),
];
/// Settings that are read, or that only say how to compute, show or save.
pub const HARMLESS: &str = "reset type corners center-mag params maxiter colors invert 3d float video cyclerange cyclelimit \
    sound hertz volume attenuate polyphony wavetype attack decay sustain srelease scalemap savename savetime savedir \
    overwrite batch showorbit showdot orbitdelay orbitsave viewwindows aspectdrift mathtolerance bfdigits minstack \
    rseed function formulafile formulaname ismand proximity logmode olddemmcolors nobof recordcolors comment \
    textcolors askvideo debug debugflag release perturbation perturbation-tolerance maxcolorres maxlinelength \
    inside outside decomp potential distest logmap bailout map";
