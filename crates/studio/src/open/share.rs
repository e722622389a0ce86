//! The view on the screen, on its way out as a link or a file, and in a browser's address.

use std::sync::Arc;

use cardioid_core::location::Location;
use cardioid_library::formats::{Format, link};
use qrcodegen::{QrCode, QrCodeEcc, QrSegment, Version};
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};
use crate::explorer::ViewChange;
use crate::files::save_bytes;
use crate::shell::{Filter, Shell};
use crate::view::LiveView;

/// This version has 117 modules a side, and holds 1,273 letters. The modules of a larger one are under 3 pixels on a phone.
const LARGEST_CODE: u8 = 25;
/// Browsers refuse an address of a megabyte or two.
const LONGEST_FRAGMENT: usize = 500_000;

/// What the Share dialog shows.
#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct SharedLink {
    pub link: String,
    /// Whether it opens in a browser, and not only in the app.
    pub is_web: bool,
    /// The rows of a web link's QR code, true where dark, unless the link is too long for one.
    pub modules: Option<Vec<Vec<bool>>>,
}

/// What a browser's address must become to hold the view.
#[derive(Debug, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct NextAddress {
    /// With its `#`. It is empty for a place that no address can hold.
    pub fragment: String,
    /// Whether the present address holds another place, which Back should return to. A look or a limit makes none.
    pub is_elsewhere: bool,
}

pub struct Sharing {
    shell: Arc<dyn Shell>,
    view: Arc<LiveView>,
}

fn qr_modules(link: &str) -> Option<Vec<Vec<bool>>> {
    let segments = [QrSegment::make_bytes(link.as_bytes())];
    let code = QrCode::encode_segments_advanced(
        &segments,
        QrCodeEcc::Low,
        Version::MIN,
        Version::new(LARGEST_CODE),
        None,
        true,
    )
    .ok()?;
    Some((0..code.size()).map(|y| (0..code.size()).map(|x| code.get_module(x, y)).collect()).collect())
}

fn is_same_place(one: &Location, other: &Location) -> bool {
    *one == Location { look: one.look.clone(), iterations: one.iterations, ..other.clone() }
}

impl Sharing {
    pub(crate) fn new(shell: Arc<dyn Shell>, view: Arc<LiveView>) -> Self {
        Self { shell, view }
    }

    fn link(&self) -> Result<String> {
        link::write(&self.view.shown().location, self.shell.site().as_deref()).map_err(Error::invalid)
    }

    pub fn copy_link(&self) -> Result<()> {
        self.shell.write_text(self.link()?)
    }

    pub fn shared_link(&self) -> Result<SharedLink> {
        let (link, is_web) = (self.link()?, self.shell.site().is_some());
        Ok(SharedLink { modules: is_web.then(|| qr_modules(&link)).flatten(), link, is_web })
    }

    /// Goes to the place in a browser's address, with no flight.
    pub fn open_address(&self, address: &str) -> Result<()> {
        let refusal = |cause| Error::invalid(format!("cannot open this address: {cause}"));
        let location = link::open_address(address).map_err(refusal)?;
        self.view.steer(|explorer| {
            // A reload in the middle of drawing looks like a crash.
            explorer.offered.take_if(|offered| is_same_place(offered, &location));
            let changes = [ViewChange::Open(location), ViewChange::Fly(f64::INFINITY)];
            changes.into_iter().try_for_each(|change| explorer.apply(change)).map_err(Error::invalid)
        })
    }

    /// `None` if `fragment` holds the view already. The screen's shape is no part of it, so a resize changes nothing.
    pub fn next_address(&self, fragment: &str) -> Option<NextAddress> {
        let here = self.view.destination().location;
        let next = Some(link::fragment(&here)).filter(|next| next.len() <= LONGEST_FRAGMENT).unwrap_or_default();
        let is_elsewhere = || link::open_address(fragment).is_ok_and(|there| !is_same_place(&here, &there));
        (next != fragment).then(|| NextAddress { fragment: next, is_elsewhere: is_elsewhere() })
    }

    /// False if the user chose no file.
    pub fn export_location(&self, format: Format) -> Result<bool> {
        let shown = self.view.shown();
        let needs_count = matches!(format, Format::Kfr | Format::F3) && shown.location.iterations.is_none();
        if needs_count && shown.iterations.is_none() {
            return Err(Error::invalid("wait for the picture to appear, so that its iterations are known"));
        }
        let text = format.write(&shown.location, || shown.iterations.unwrap_or_default()).map_err(Error::invalid)?;
        let name = format!("Location.{}", format.extension());
        let extension = format.extension().rsplit('.').next().unwrap_or_default();
        save_bytes(&self.shell, &name, Filter { label: format.label(), extensions: &[extension] }, text.as_bytes())
    }
}
