//! xAPI statements, to a file or to a learning record store.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use debrief::{Credentials, Delivery, Store, StoreError, USUAL_HOME_PAGE};

use super::documents::json_lines;
use super::{Output, Run};

const USER: &str = "CYCLORAMA_LRS_USER";
const PASSWORD: &str = "CYCLORAMA_LRS_PASSWORD";
const TOKEN: &str = "CYCLORAMA_LRS_TOKEN";

#[derive(Args)]
#[command(next_help_heading = "xAPI")]
pub struct StoreOptions {
    /// Send the statements to this learning record store. Its credentials are read from CYCLORAMA_LRS_USER and
    /// CYCLORAMA_LRS_PASSWORD, or CYCLORAMA_LRS_TOKEN
    #[arg(long, value_name = "URL")]
    store: Option<String>,
    /// The site whose accounts the roster's ids are, such as the centre's learning system
    #[arg(long, value_name = "URL", value_parser = web_address)]
    home_page: Option<String>,
}

impl StoreOptions {
    pub fn is_given(&self) -> bool {
        self.store.is_some() || self.home_page.is_some()
    }

    pub fn export(&self, runs: impl Iterator<Item = Result<Run>>, output: Output) -> Result<()> {
        let store = self.store.as_deref().map(connect).transpose()?;
        let (home_page, mut all) = (self.home_page.as_deref().unwrap_or(USUAL_HOME_PAGE), Vec::new());
        let mut ids = BTreeSet::new();
        for run in runs {
            let run = run?;
            let debrief = run.debrief()?;
            let statements = debrief::statements(run.recording.header(), &debrief, home_page);
            // A folder may hold two copies of one run.
            all.extend(statements.iter().filter(|statement| ids.insert(statement.id.clone())).cloned());
            let Some(store) = &store else { continue };
            if debrief.run.person.is_none() {
                tracing::warn!("{} is nobody's run, and is sent as \"unassigned\"", run.path.display());
            }
            let Delivery { stored, voided } = store.deliver(&run.path, statements).map_err(|cause| match cause {
                StoreError::Credentials { .. } => anyhow!("{cause}; set {USER} and {PASSWORD}, or {TOKEN}"),
                _ => cause.into(),
            })?;
            let voided = if voided > 0 { format!(", and {voided} earlier ones are voided") } else { String::new() };
            writeln!(std::io::stderr(), "{}: the store has its {stored} statements{voided}", run.path.display()).ok();
        }
        match output {
            Output::Standard if store.is_some() => Ok(()),
            _ => output.write(&json_lines(&all)?),
        }
    }
}

fn connect(address: &str) -> Result<Store> {
    let credentials = match [USER, PASSWORD, TOKEN].map(|name| std::env::var(name).ok().filter(|it| !it.is_empty())) {
        [None, None, None] => None,
        [Some(user), Some(password), None] => Some(Credentials::Basic { user, password }),
        [None, None, Some(token)] => Some(Credentials::Bearer(token)),
        _ => bail!("set both {USER} and {PASSWORD}, or else {TOKEN} alone"),
    };
    let store = Store::new(address, credentials)?;
    if !store.is_private() {
        tracing::warn!(
            "the store's address is not https, so others on the network can read the results and credentials"
        );
    }
    Ok(store)
}

fn web_address(text: &str) -> Result<String, &'static str> {
    let site = text.strip_prefix("https://").or(text.strip_prefix("http://"));
    let is_allowed = |letter: char| !letter.is_whitespace() && !letter.is_control() && !"<>\"{}|\\^`".contains(letter);
    let is_one = site.is_some_and(|site| !site.is_empty() && site.chars().all(is_allowed));
    is_one.then(|| text.into()).ok_or("expected an address such as https://lms.example.org")
}
