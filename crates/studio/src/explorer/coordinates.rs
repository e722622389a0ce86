//! Coordinates as they were typed. Any field may hold a whole pasted place.

use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Decimal;
use cardioid_library::formats::FormatError;
use cardioid_library::formats::field::{Field, Place, Typed};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::formulas::whole_set;
use super::{ChangeError, Viewport};

#[derive(Clone, Debug, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct TypedCoordinates {
    pub re: String,
    pub im: String,
    /// The screen's width in the plane.
    pub span: String,
    /// If it was typed, it stands in for the width.
    pub zoom: Option<String>,
    pub julia_re: String,
    pub julia_im: String,
}

/// Where the fields lead.
#[derive(Clone, Debug, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Destination {
    pub location: Location,
    /// Whether it is that of a link or a file, with a look and an orientation of its own.
    pub is_whole: bool,
    pub notes: Vec<String>,
}

impl TypedCoordinates {
    /// A pasted place goes first, and the numbers that were changed in other fields are laid over it.
    pub fn read(&self, here: &Viewport) -> Result<Destination, ChangeError> {
        let mut pasted = Destination { location: here.location.clone(), is_whole: false, notes: Vec::new() };
        let mut changed = |label: &'static str, field: Field, text: &str, shown: &Decimal| {
            let refused = |cause: FormatError| ChangeError::Field { label, cause: cause.to_string() };
            let (Place { location, notes }, is_whole) = match field.read(text, &pasted.location).map_err(refused)? {
                Typed::Number(number) => return Ok::<_, ChangeError>(Some(number).filter(|number| number != shown)),
                Typed::Coordinates(place) => (place, false),
                Typed::Whole(place) => (place, true),
            };
            (pasted.location, pasted.is_whole) = (*location, pasted.is_whole || is_whole);
            pasted.notes.extend(notes);
            Ok(None)
        };
        let Location { re, im, julia, .. } = &here.location;
        let re = changed("Real part", Field::Re, &self.re, re)?;
        let im = changed("Imaginary part", Field::Im, &self.im, im)?;
        let width = match &self.zoom {
            Some(zoom) => match changed("Zoom", Field::Zoom, zoom, &here.zoom())? {
                Some(zoom) if !zoom.is_positive() => return Err(ChangeError::Zoom),
                zoom => zoom.map(|zoom| here.width_at(&zoom)),
            },
            None => changed("Width", Field::Span, &self.span, &here.width())?,
        };
        let julia_re = changed("Julia constant, real part", Field::JuliaRe, &self.julia_re, &julia.re)?;
        let julia_im = changed("Julia constant, imaginary part", Field::JuliaIm, &self.julia_im, &julia.im)?;

        let Location { re: pasted_re, im: pasted_im, julia, .. } = pasted.location.clone();
        let julia = Point { re: julia_re.unwrap_or(julia.re), im: julia_im.unwrap_or(julia.im) };
        let (re, im) = (re.unwrap_or(pasted_re), im.unwrap_or(pasted_im));
        let mut there = Viewport { location: Location { re, im, julia, ..pasted.location }, ..*here };
        if pasted.is_whole && width.is_none() {
            return Ok(Destination { location: there.location, ..pasted });
        }
        let width = width.unwrap_or_else(|| there.width());
        if there.location.centre() == here.location.centre() && width == here.width() {
            // The set moves about as far as its constant does, so after a longer step this view would be blank.
            let Location { set, julia, .. } = &there.location;
            let is_left_behind = julia.offset_from(&here.location.julia).abs().log2() > width.to_wide().log2();
            if *set == Set::Julia && (is_left_behind || here.location.set != *set) {
                there.location = whole_set(&there.location, Set::Julia);
            }
        } else {
            there.location.span = width.clone();
            there.location.validate()?;
            there.set_width(width);
        }
        Ok(Destination { location: there.location, ..pasted })
    }
}
