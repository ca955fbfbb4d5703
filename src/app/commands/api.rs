use anyhow::Result;

use super::venue::installation::installation_route;
use crate::archive::Library;
use crate::host::{Offer, Roster, Workshop, routes};
use crate::monitor::Monitor;
use crate::printer::print_line;
use crate::recordings;

pub fn api() -> Result<()> {
    let library = Library::new(recordings::folder().unwrap_or_default());
    let mut routes = routes(&library, &Monitor::default(), &Roster::default(), &Workshop::default(), &Offer::default());
    routes.push(installation_route());
    print_line(&format!("{:#}", remote::describe_api(&routes))).map(drop)
}
