//! A run in other programs' formats, described in `docs/exports.md`.

mod affect_spans;
mod emotionml;
mod report;
mod spreadsheet;
mod store;
mod xapi;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC};

pub use emotionml::write_emotionml;
pub use report::{STILL_SIZE, Stills, class_report, run_report};
pub use spreadsheet::{write_class_csv, write_run_csv};
pub use store::{Credentials, Delivery, Store, StoreError};
pub use xapi::{Statement, USUAL_HOME_PAGE, statements};

const ENCODED_IN_URIS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
