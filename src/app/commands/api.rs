use anyhow::Result;

use crate::archive::Library;
use crate::host::{Roster, routes};
use crate::monitor::Monitor;
use crate::printer::print_line;
use crate::recordings;

pub fn api() -> Result<()> {
    let library = Library::new(recordings::folder().unwrap_or_default());
    let routes = routes(&library, &Monitor::default(), &Roster::default());
    print_line(&format!("{:#}", remote::describe_api(&routes))).map(drop)
}
