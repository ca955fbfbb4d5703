use anyhow::Result;

use crate::arguments::RunOptions;
use crate::content::{Folder, LoadedVenue};
use crate::host::{Booking, Host, House, Production, Roster, Settings, Staying};
use crate::recordings;

/// Whatever the user may have got wrong is found before any device opens or model loads.
pub fn run(options: &RunOptions) -> Result<()> {
    let folder = Folder::find(&options.scenario)?;
    let venue = LoadedVenue::find(&options.venue)?;
    recordings::require_unused(options.record.as_deref())?;
    let roster = Roster::open(options.roster.as_deref())?;
    let mut booking = Booking::new(folder, options.variant.clone(), options.role.clone(), roster.clone());
    options.trainee.iter().for_each(|name| booking.book_by_name(name));
    (booking.address, booking.wants_practice) = (options.address.clone(), options.practice);
    let settings = Settings {
        seed: options.seed,
        record: options.record.clone(),
        microphone: options.microphone.map(Into::into),
        recogniser: options.recogniser.clone(),
        ..options.live.settings()
    };
    let (decor, production) = Production::booked(&mut booking, &venue, &settings)?;
    let house = House::open(venue, decor, &roster, &options.live.network, settings)?;
    let staying = match (options.stay, options.start) {
        (true, _) => Staying::Always,
        (false, true) => Staying::Never,
        (false, false) => Staying::IfAConsoleWasOpened,
    };
    Host::running(house, booking, production)?.serve(options.start, staying)
}
