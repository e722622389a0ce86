//! The keys of a `.par`, by what they do to the picture.

use cardioid_core::location::Location;

use super::plane::{self, Symmetry};
use super::settings;
use crate::formats::omissions::{Omissions, is_among};
use crate::formats::par::Entry;

/// Settings that change the picture and are left out: each with what it does, and the values at which it does nothing.
const LOOKS: [(&str, &str, &str); 13] = [
    ("biomorph", "biomorphs", "-1"),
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
const HARMLESS: &str = "reset type corners center-mag params maxiter colors invert 3d float video cyclerange cyclelimit \
    sound hertz volume attenuate polyphony wavetype attack decay sustain srelease scalemap savename savetime savedir \
    overwrite batch showorbit showdot orbitdelay orbitsave viewwindows aspectdrift mathtolerance bfdigits minstack \
    rseed function formulafile formulaname ismand proximity logmode olddemmcolors nobof recordcolors comment \
    textcolors askvideo debug debugflag release perturbation perturbation-tolerance maxcolorres maxlinelength \
    inside outside decomp potential distest logmap bailout map ranges";
/// Those of the [`LOOKS`] that become a part of a typed formula.
const WRITTEN: &str = "biomorph initorbit bailoutest";

pub fn omissions(entry: &Entry, location: &Location) -> Omissions {
    let (mut omissions, is_typed) = (Omissions::default(), location.formula.typed().is_some());
    for (key, what, plain) in LOOKS {
        let Some(value) = entry.get(key) else { continue };
        let is_drawn = match key {
            // Only a negative value, or "show", colours them.
            "periodicity" => !value.starts_with(['-', 's', 'S']),
            "symmetry" => match plane::symmetry(entry, location) {
                Symmetry::Unused => true,
                Symmetry::Folded(_) => is_typed,
                Symmetry::Partial => false,
            },
            // Only boundary tracing and tesseral fill anything.
            "fillcolor" if !entry.get("passes").is_some_and(|passes| is_among(passes, "b t")) => true,
            _ => is_among(value.split('/').next().unwrap_or(value), plain) || (is_typed && is_among(key, WRITTEN)),
        };
        if !is_drawn {
            omissions.add(what, &settings::spelled(entry, key));
        }
    }
    let is_known = |key: &str| is_among(key, HARMLESS) || LOOKS.iter().any(|(known, ..)| *known == key);
    entry.settings.iter().filter(|(key, _)| !is_known(key)).for_each(|(key, _)| omissions.add_unknown(key));
    omissions
}
